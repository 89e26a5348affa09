"""True evenings, and what two fallible keepers write down of them."""

from random import Random
from typing import NamedTuple

from turtleking import rules
from turtleking.games.log import log_of
from turtleking.games.storage import blank_table
from turtleking.games.stored_game import StoredGame, local_day
from turtleking.people.roster import Roster
from turtleking.store import Club, GameRow

PLAYERS = [f"P{number}" for number in range(1, 27)]
EVERY_DEAL = [(player, outcome) for player in range(1, 27) for outcome in rules.Outcome]
BEGAN = 1_700_000_000.0


def unstored(game_id, game, began):
    row = GameRow(id=game_id, club="club", date=local_day(began))
    club = Club(id="club", origin="club")
    return StoredGame(row, log_of(game, began), game, blank_table(row), club, Roster())


class Written(NamedTuple):
    """A deal on a sheet. `of` is the true deal's index, and a slip lies between two of those."""

    of: float
    deal: tuple


class Sheet:
    """A keeper's sheet, with the truth about each deal on it."""

    def __init__(self, name, stored, written=()):
        self.name, self.stored, self.written, self.meant = name, stored, list(written), {}

    def run(self, command, now, of=None):
        version = self.stored.game.version
        self.meant[command_id := f"{self.name}{version}"] = of
        self.stored = self.stored.run(command, command_id, version, now)

    def write(self, of, deal, now):
        at = sum(each.of < of for each in self.written)
        is_last = at == len(self.written)
        self.run(rules.RecordDeal(*deal) if is_last else rules.InsertDeal(at + 1, *deal), now, of)
        self.written.insert(at, Written(of, deal))

    def mend(self, of, truth, now):
        at = next((at for at, each in enumerate(self.written) if each.of == of), None)
        if at is None:
            self.write(of, truth[of], now)
        elif of in range(len(truth)):
            self.run(rules.CorrectDeal(at + 1, *truth[of]), now)
            self.written[at] = Written(of, truth[of])
        else:
            is_newest = self.meant.get(self.stored.log[-1].command_id) == of
            self.run(rules.Undo() if is_newest else rules.DeleteDeal(at + 1), now)
            del self.written[at]


class Evening:
    """The keepers share a sheet that has faults. Then each plays on and mends alone.

    With `alike`, the deals are few and often look the same. Otherwise no two do, slips included.
    A keeper who `only_taps` mends nothing, as on a page whose taps wait. With `one_is_right`, the
    first keeper ends with the truth, and the second has only missed deals.
    """

    def __init__(self, game_id, seed, alike, only_taps=(), one_is_right=False):
        self.random = random = Random(seed)
        unused = random.sample(EVERY_DEAL, len(EVERY_DEAL))
        self.draw = (lambda: random.choice(EVERY_DEAL[:4])) if alike else unused.pop
        self.truth = [self.draw() for _ in range(random.randint(3, 9))]
        start = rules.start(PLAYERS, rules.HouseRules(limit=30))
        self.common = Sheet("c", unstored(game_id, start, BEGAN))
        shared = random.randrange(len(self.truth))
        may_slip = not (one_is_right and only_taps)
        faults = [x for of in range(shared) for x in self._keep(self.common, of, may_slip)]
        self.keepers = [Sheet(name, self.common.stored, self.common.written) for name in "ab"]
        for keeper in self.keepers:
            mends = keeper.name not in only_taps
            care = 1 if one_is_right and keeper.name == "a" else 0.5
            own = [x for x in faults if self._is_noticed(keeper, x, care, one_is_right)]
            for of in range(shared, len(self.truth)):
                made = self._keep(keeper, of, may_slip=mends)
                own += [x for x in made if self._is_noticed(keeper, x, care, True)]
                while mends and own and (random.random() < 0.4 or of == len(self.truth) - 1):
                    keeper.mend(
                        own.pop(random.randrange(len(own))), self.truth, self._time(of + 0.5)
                    )

    def _keep(self, sheet, of, may_slip):
        """Writes one deal down, more or less. Gives the faults made."""
        what = self.random.choices(["tap", "miss", "mistype", "slip"], [5, 2, may_slip, may_slip])[
            0
        ]
        if what != "miss":
            sheet.write(of, self.draw() if what == "mistype" else self.truth[of], self._time(of))
        if what == "slip":
            sheet.write(of + 0.5, self.draw(), self._time(of + 0.2))
        return {"tap": [], "slip": [of + 0.5]}.get(what, [of])

    def _is_noticed(self, keeper, of, care, always_if_wrong):
        is_wrong = any(each.of == of for each in keeper.written)
        return (is_wrong and always_if_wrong) or self.random.random() < care

    def _time(self, of):
        return BEGAN + 60 * (1 + of) + self.random.uniform(0, 5)

    @property
    def between_them(self):
        """Every deal that either keeper has, with every mending that either has made."""
        common, *own = (dict(x.written) for x in (self.common, *self.keepers))
        deals = own[0] | own[1] | {of: x[of] for x in own for of in x if x[of] != common.get(of)}
        gone = {of for of in common if not all(of in each for each in own)}
        return [deals[of] for of in sorted(deals.keys() - gone)]
