"""Everyone on the TV, each shown once: the players large, and the others in a row below them."""

from collections.abc import Collection, Mapping
from math import ceil
from typing import NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Player, Status
from turtleking.rules.dealing.showdown import Showdown
from turtleking.rules.events import DealRecorded
from turtleking.screens.frame.parts.changes import LoggedChange
from turtleking.screens.frame.parts.short_names import shortened
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.play.game import regions as around
from turtleking.screens.regions import Regions
from turtleking.screens.render import Draw
from turtleking.store import Guesser
from turtleking.tables.dealing.deal_view import DealView
from turtleking.tables.guessing.scores import guess_scores, open_guess, room_guessed

_MOST_IN_ROW = 32


class Onlooker(NamedTuple):
    """One in the bottom row, whose `status` is out, left, arriving or watching."""

    id: str
    name: str
    look: str
    status: str
    gained: int = 0


class Room:
    def __init__(
        self,
        stored: StoredGame,
        deal: DealView | None,
        last: LoggedChange | None,
        looks: Mapping[int, str],
    ) -> None:
        self._stored, self._deal, self._looks = stored, deal, looks
        sheet, self._scores = stored.sheet, guess_scores(stored)
        ended = last.event if last and not deal else None
        self._turned = ended.turned if isinstance(ended, DealRecorded) else None
        self._drinker = sheet.deals[-1].player if sheet.deals and not deal else None
        # Whoever has just gone out stays for all to see, with their cards and the room's guess.
        self._players = [
            x
            for x in sheet.players
            if x.status is Status.IN or (x.status is Status.OUT and x.id == self._drinker)
        ]
        self._shares = room_guessed(stored)
        self.has_guesses = bool(self._shares)
        self.were_right = [x.guesser for x in self._scores if x.gained and not deal]

    def regions(
        self, draw: Draw, crowns: Mapping[str, int], shouters: Collection[int], here: str | None
    ) -> Regions:
        """With `here`, the game's address, a keeper can record a deal."""
        stored, deal, sheet = self._stored, self._deal, self._stored.sheet
        others = self._onlookers()
        short = shortened([*sheet.players, *(x for x in others if x.status == "arriving")])
        regions = around.standings(draw, sheet, self._looks)
        seated = {
            f"player-{x.id}": draw("player", x.id, short[x.name], crowns.get(x.name))
            for x in self._players
        }
        in_row = {
            x.id: draw("onlooker", *x._replace(name=short.get(x.name, x.name))) for x in others
        }
        regions.add(Regions.of_list("seats", seated), Regions.of_list("onlookers", in_row))
        records = bool(here and (stored.mode.sheet_only or (deal and deal.full)))
        taps = around.buttons(draw, sheet, here).elements if here and records else {}
        for x in self._players:
            shouts = deal and deal.pouring and x.id in shouters
            regions.elements |= self._about(draw, x)
            marks = " at-risk" * x.at_risk + " just-drank" * (x.id == self._drinker)
            regions.attributes[f"standing-{x.id}"] = {"class": f"standing {x.status}{marks}"}
            regions.elements[f"taps-{x.id}"] = taps.get(f"taps-{x.id}") or draw(
                "shout", x.id, x.name, *((here, stored.id, deal.id) if deal and shouts else ())
            )
        rows = 1 if len(seated) <= 6 else 2 if len(seated) <= 18 else 3
        regions.attributes["seats"] = {
            "data-rows": rows,
            "data-across": ceil(len(seated) / rows),
            "data-records": "" if records else None,
        }
        crowd = "many" if len(others) > 20 else "some" if len(others) > 10 else "few"
        regions.attributes["onlookers"] = {"data-crowd": crowd}
        return regions

    def _about(self, draw: Draw, player: Player) -> dict[str, str]:
        """Each is a region of its own, so that a shout sends few of them."""
        id, sheet, deal = player.id, self._stored.sheet, self._deal
        face = ("worried" if player.at_risk else "calm") if deal else mood(sheet, player)
        # A plain sheet is already at the next deal, so there a guess says which it was for.
        of_deal = len(sheet.deals) if self._stored.mode.sheet_only else None
        share = self._shares.get(id)
        guess = (share, not deal, of_deal, id == self._drinker) if share else ()
        return {
            f"seated-{id}": draw("turtle", f"seated-{id}", self._looks[id], face, False),
            f"total-{id}": draw("drops", id, player.total, sheet.rules.limit),
            f"held-{id}": self._held(draw, id),
            f"guessed-{id}": draw("guessed", id, *guess),
        }

    def _held(self, draw: Draw, player: int) -> str:
        deal, rules = self._deal, self._stored.sheet.rules
        if deal and deal.waiting and not (deal.pouring or deal.full):
            return draw("peeking", player, player in deal.waiting, rules.cards)
        if self._turned and (shown := _shown_by(player, self._turned)):
            return draw("turned", player, *shown, rules, player == self._drinker)
        return draw("empty_handed", player)

    def _onlookers(self) -> list[Onlooker]:
        stored, deal = self._stored, self._deal
        gained = {x.guesser.player or x.guesser.name: x.gained for x in self._scores if not deal}
        row = [
            Onlooker(f"out-{x.id}", x.name, self._looks[x.id], x.status, gained.get(x.id, 0))
            for x in stored.sheet.players
            if x not in self._players
        ]
        row += [
            Onlooker(f"arrival-{x.turtle.look}", x.name, x.turtle.look, "arriving")._replace(
                gained=gained.get(x.name, 0)
            )
            for x in (stored.party.arriving if stored.party else ())
        ]
        watchers = [
            Onlooker(
                f"watcher-{number}", "", x.guesser.turtle.look, "watching", x.gained * (not deal)
            )
            for number, x in enumerate(self._scores)
            if not x.guesser.name and self._is_known(x.guesser)
        ]
        return row + watchers[: max(0, _MOST_IN_ROW - len(row))]

    def _is_known(self, guesser: Guesser) -> bool:
        """A first guess is a secret until the guesses close."""
        stored = self._stored
        if stored.row.deal and stored.row.deal.guesses_closed and open_guess(stored, guesser):
            return True
        return any(guess.version < stored.last_recorded for guess in guesser.guesses)


def _shown_by(player: int, showdown: Showdown) -> tuple[object, object] | None:
    """Their hand, and their card in the cut that settled it."""
    hand = next((x.cards for x in showdown.hands if x.player == player), None)
    last_cut = showdown.cuts[-1] if showdown.cuts else ()
    return hand and (hand, next((x.cards[0] for x in last_cut if x.player == player), None))
