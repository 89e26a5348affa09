"""The players who are shown large, with what each holds and how the room guessed."""

from collections.abc import Mapping
from math import ceil

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Outcome, Player, Sheet, Status
from turtleking.rules.dealing.showdown import Showdown
from turtleking.rules.events import DealRecorded
from turtleking.screens.frame.parts.changes import last_change
from turtleking.screens.frame.parts.short_names import shortened
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.play.game import regions as around
from turtleking.screens.regions import Regions
from turtleking.screens.render import Draw
from turtleking.tables.dealing.deal_view import DealView

_MOST_IN_ONE_ROW, _MOST_IN_TWO_ROWS = 6, 18


class Players:
    def __init__(
        self, draw: Draw, stored: StoredGame, deal: DealView | None, shares: Mapping[int, float]
    ) -> None:
        self._draw, self._stored, self._deal, sheet = draw, stored, deal, stored.sheet
        self._drinker = sheet.deals[-1].player if sheet.deals and not deal else None
        self._turned = None if deal else _just_turned(stored)
        self._shares = shares
        # Whoever has just gone out stays for all to see, with their cards and the room's guess.
        self.shown = [
            x
            for x in sheet.players
            if x.status is Status.IN or (x.status is Status.OUT and x.id == self._drinker)
        ]

    def regions(self, crowns: Mapping[str, int]) -> Regions:
        """A player is made of several, so that a shout sends only a few."""
        short, regions = shortened(self._stored.sheet.players), Regions()
        for player in self.shown:
            id, name, look = player.id, player.name, self._stored.turtles[player.id].look
            regions.elements |= self._parts(player, look)
            regions.elements[f"player-{id}"] = self._draw(
                "player", id, short[name], look, crowns.get(name)
            )
            marks = " at-risk" * player.at_risk + " just-drank" * (id == self._drinker)
            regions.attributes[f"standing-{id}"] = {"class": f"standing {player.status}{marks}"}
        count = len(self.shown)
        rows = 1 + (count > _MOST_IN_ONE_ROW) + (count > _MOST_IN_TWO_ROWS)
        regions.lists["seats"] = [f"player-{player.id}" for player in self.shown]
        regions.attributes["seats"] = {"data-rows": rows, "data-across": ceil(count / rows)}
        return regions

    def add_buttons(self, regions: Regions, here: str, shouters: tuple[int, ...]) -> None:
        """On the stage: those that record a deal, or a turtle for each who has no phone."""
        stored, deal = self._stored, self._deal
        if stored.mode.sheet_only or (deal and deal.full):
            regions.add(around.buttons(self._draw, stored.sheet, here))
            regions.attributes["seats"]["data-records"] = ""
        elif deal and deal.pouring:
            for x in (player for player in self.shown if player.id in shouters):
                puts_out = x.total + Outcome.TURTLE.sips >= stored.sheet.rules.limit
                shout = self._draw("shout", x.id, x.name, puts_out, here, stored.id, deal.id)
                regions.elements[f"taps-{x.id}"] = shout

    def _parts(self, player: Player, look: str) -> dict[str, str]:
        draw, id, sheet = self._draw, player.id, self._stored.sheet
        face = ("worried" if player.at_risk else "calm") if self._deal else mood(sheet, player)
        stands = player.status, _leads_alone(sheet, player), player.at_risk, player.out_on_deal
        return {
            f"seated-{id}": draw("turtle", f"seated-{id}", look, face, False),
            f"held-{id}": self._held(id),
            f"total-{id}": draw("drops", id, player.total, sheet.rules.limit),
            f"guessed-{id}": self._guessed(id),
            f"note-{id}": draw("note", id, *stands, player.bot),
            f"taps-{id}": draw("no_buttons", id),
        }

    def _held(self, player: int) -> str:
        deal, turned, rules = self._deal, self._turned, self._stored.sheet.rules
        if deal and deal.waiting and not (deal.pouring or deal.full):
            return self._draw("peeking", player, player in deal.waiting, rules.cards)
        hands = {hand.player: hand.cards for hand in turned.hands} if turned else {}
        if not (turned and player in hands):
            return self._draw("empty_handed", player)
        # Only the cut that settled it, since the cards of two cuts cannot be compared.
        cut = {hand.player: hand.cards[0] for hand in turned.cuts[-1]} if turned.cuts else {}
        drinks = player == self._drinker
        return self._draw("turned", player, hands[player], cut.get(player), rules, drinks)

    def _guessed(self, player: int) -> str:
        if not (share := self._shares.get(player)):
            return self._draw("guessed", player)
        # A plain sheet is at the next deal already, so there it says which deal it was for.
        of_deal = len(self._stored.sheet.deals) if self._stored.mode.sheet_only else None
        is_past, was_right = self._deal is None, player == self._drinker
        return self._draw("guessed", player, share, is_past, of_deal, was_right)


def _just_turned(stored: StoredGame) -> Showdown | None:
    last = last_change(stored)
    return last.event.turned if last and isinstance(last.event, DealRecorded) else None


def _leads_alone(sheet: Sheet, player: Player) -> bool:
    return [leader.id for leader in sheet.leaders] == [player.id]
