"""Refuses a backup's tournament that cannot be right, before any screen has to show it."""

from collections.abc import Mapping

from turtleking.clubs.merging.fields import MOST_TABLES, check_times
from turtleking.formats.codec import wrong_value
from turtleking.formats.document import SavedGame
from turtleking.formats.tournament import InTournament, Round, SavedTournament, game_ids
from turtleking.rules.dealing.cards import DECK
from turtleking.rules.names import clean_name, name_key
from turtleking.rules.tournament import sizes
from turtleking.store.keys import ID

# Each round may have seen a whole new room.
_MOST_ENTRANTS = sizes.MOST_PEOPLE * (sizes.HEATS[-1] + 1)


def check(saved: SavedTournament) -> None:
    sizes.check_heats(saved.heats)
    check_times(*(each.turtle.chosen for each in saved.entrants))
    ids, names = {x.id for x in saved.entrants}, [x.name for x in saved.entrants]
    heats = [each for each in saved.rounds if not each.is_final]
    _require("id", bool(ID.fullmatch(saved.id)))
    _require("name", all(clean_name(name) == name for name in (saved.name, *names)))
    _require("entrants", len(ids) == len(set(map(name_key, names))) == len(names) <= _MOST_ENTRANTS)
    _require("entrants", all(0 < id < 10**6 for id in ids))
    _require("present", ids >= set(saved.present) and len(saved.present) <= sizes.MOST_PEOPLE)
    _require("rounds", len(heats) <= saved.heats and not any(x.is_final for x in saved.rounds[:-1]))
    _require("game", len(game_ids(saved.rounds)) == sum(len(x.tables) for x in saved.rounds) > 0)
    for each in saved.rounds:
        _check_round(each, ids)


def check_games(saved: SavedTournament, games: Mapping[str, SavedGame]) -> None:
    """Some may have been deleted or moved, and a table is then left with no game."""
    for number, each in enumerate(saved.rounds, 1):
        for at, seats in enumerate(each.tables, 1):
            game = games.get(seats.game)
            if game and game.club == saved.club and game.tournament:
                where = InTournament(saved.id, number, at, each.is_final)
                _require("game", game.tournament == where)
                names = game.log[0].event.get("names") if game.log else None
                _require("entrants", isinstance(names, list) and len(names) == len(seats.entrants))


def _check_round(played: Round, entrants: set[int]) -> None:
    seated = [id for seats in played.tables for id in seats.entrants]
    _require("tables", len(played.tables) <= (1 if played.is_final else MOST_TABLES))
    _require("entrants", entrants >= set(seated) and len(set(seated)) == len(seated))
    _require("entrants", not played.is_final or len(seated) <= sizes.FINALISTS)
    _require("cut", all(x.player in entrants and x.cards for x in played.cut))
    _require("cut", {card for hand in played.cut for card in hand.cards} <= set(DECK))


def _require(key: str, is_right: bool) -> None:
    if not is_right:
        raise wrong_value(key)
