"""Makes tables of an earlier release's games, rematches and lobbies, and pairings of its TVs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from turtleking.formats.codec import load
from turtleking.migrations.clubs import Clubs
from turtleking.migrations.old_rows import OldRow
from turtleking.migrations.rights import Rights
from turtleking.migrations.users import Users
from turtleking.store import Pairing, Party, Role, Table
from turtleking.store.keys import new_id


@dataclass
class Evening:
    """A game and its rematches, for as long as they had the same club and the same keepers."""

    table: str
    club: str
    keepers: dict[str, Role]
    rows: list[OldRow] = field(default_factory=list)

    @property
    def current(self) -> OldRow:
        """The last that was not deleted, and that the game before it led on to."""
        led_to = {self.rows[0].id, *(row.state.get("rematch") for row in self.rows)}
        live = [row for row in self.rows if row.id in led_to and not row.state.get("erase_at")]
        return (live or self.rows)[-1]


def evenings_of(rows: Sequence[OldRow], clubs: Clubs, rights: Rights) -> list[Evening]:
    """`rows` has the oldest first."""
    evenings, of_game = [], dict[str | None, Evening]()
    for row in (each for each in rows if not each.is_tv):
        evening = of_game.get(row.state.get("rematch_of"))
        club = clubs.of(row, evening.club if evening else None)
        keepers = rights.keepers(club, row) | row.links
        if evening is None or (evening.club, evening.keepers) != (club, keepers):
            evenings.append(evening := Evening(row.id if row.is_lobby else new_id(), club, keepers))
        evening.rows.append(row)
        of_game[row.id] = evening
    return evenings


def table_of(evening: Evening, users: Users, rights: Rights) -> Table | None:
    """Gives its keepers and players their roles. A table with nothing to tell is not stored."""
    first, row = evening.rows[0], evening.current
    table = Table(
        id=evening.table,
        club=evening.club,
        host=rights.starter_of(first),
        game=row.id,
        code=row.code,
        code_drawn=row.state.get("code_drawn", 0),
        seats=row.state.get("seats", {}),
        party=load(Party, row.state["party"]) if row.state.get("party") else None,
    )
    if not (evening.rows[1:] or evening.keepers or table.code or table.party or table.seats):
        return None
    rights.add_table(table.id, table.club, row, first.began)
    for each in evening.rows:
        for phone in each.phones_at_table:
            rights.give(users.of(phone), Role.PLAYER, each.began, table=table.id)
    if not row.is_lobby:
        return table
    return replace(
        table,
        game=None,
        code_drawn=max(table.code_drawn, row.touched),
        rules=row.game.start.rules,
        mode=row.mode,
        has_chosen_club=bool(row.state.get("club")),
        erase_at=row.erase_at,
    )


def pairings(rows: Sequence[OldRow]) -> Iterator[Pairing]:
    """A TV goes straight to the last rematch, which may have become another table."""
    rematches = {row.id: row.state.get("rematch") for row in rows if not row.state.get("erase_at")}
    for tv in (row for row in rows if row.is_tv and row.code):
        show = tv.state.get("rematch")
        while rematches.get(show) in rematches:
            show = rematches[show]
        yield Pairing(id=tv.id, code=tv.code, erase_at=tv.erase_at, show=show)
