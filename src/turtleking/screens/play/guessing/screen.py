"""The screen of one who guesses. Little of it is their own, so the rest is drawn once for many."""

from functools import cached_property, partial
from typing import Any, NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.screens.play.game.game_screen import GameScreen
from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request
from turtleking.tables import seats
from turtleking.tables.dealing.deal_view import Viewer, view_of_deal
from turtleking.tables.guessing import guesses
from turtleking.tables.guessing.scores import GuessScore, guess_scores, open_guess, room_guessed
from turtleking.tables.seats import Phone


class OwnGuess(NamedTuple):
    """`number` is where they stand among the row's guessers, and `player` whom they have guessed.

    A watcher has no `look` until their first guess, so that all such share one page.
    """

    number: int | None = None
    look: str | None = None
    player: int | None = None


def own_guess(stored: StoredGame, phone: Phone, view: str) -> OwnGuess | None:
    """None if the phone is shown another screen.

    Away from a party, a watcher may have come for the sheet or for a seat, and has to ask for it.
    """
    is_asked_for = view == "/guess" or (view == "" and _is_default(stored, phone))
    if not (is_asked_for and guesses.may_guess(stored, phone)):
        return None
    if (guesser := guesses.known_guesser(stored, phone.key)) is None:
        return OwnGuess()
    number = guesses.number_of(stored, phone.key)
    return OwnGuess(number, guesser.turtle.look, open_guess(stored, guesser))


def _is_default(stored: StoredGame, phone: Phone) -> bool:
    """In a tournament, one who keeps a sheet of real cards is not taken away from it."""
    player, mode = stored.player_of(phone.key), stored.mode
    if stored.row.tournament:
        return bool(player) and (mode.app_deals or not phone.keeps)
    return bool(stored.party) or not (mode.sheet_only or (seats.vacant(stored) and not player))


class GuessingScreen(GameScreen):
    macro_files = (*GameScreen.macro_files, "play/guessing/regions.html")

    def draw_for(self, request: Request, viewer: Viewer, own: OwnGuess, layout: str) -> Page:
        key = self, viewer, request.may, request.path, layout
        page = self._cache.until_change(key, partial(self._draw_shared, request, viewer, layout))
        return Page(page.layout, Regions().add(page.regions, self._own_regions(own)))

    def _chosen_template(self, request: Request) -> str:
        return "play/guessing/guessing.html"

    @property
    def _shows_sheet(self) -> bool:
        return False

    def _draw_shared(self, request: Request, viewer: Viewer, layout: str) -> Page:
        stored, deal = self._stored, view_of_deal(self._stored, viewer)
        scripts = "play/scenes/scenes play/guessing/guessing"
        context: dict[str, Any] = {
            "scripts": scripts if stored.mode.sheet_only else f"{scripts} play/dealt_game/felt",
            "scores": self._scores,
            "shares": room_guessed(stored, self._scores) if deal else {},
            "reaction_seconds": guesses.REACTION_SECONDS,
        }
        page = self.draw(request, viewer, layout=layout, has_scenes=True, awake=True, **context)
        page.regions.attributes["guess-deal"] = {"value": len(stored.sheet.deals) + 1}
        is_closed = guesses.is_given_away(stored) or (deal and deal.guesses_closed)
        page.regions.attributes["guessing"] = {
            "class": "stage guessing closed" if is_closed else "stage guessing",
            "data-closes": deal and deal.guesses_close,
        }
        return page

    def _own_regions(self, own: OwnGuess) -> Regions:
        """The scores may be from before this guesser's first guess, which is a secret."""
        sheet, scores, at = self._stored.sheet, self._scores, own.number
        score = scores[at] if at is not None and at < len(scores) else None
        points = score.points if score else 0
        is_news = not (self._stored.row.deal and self._stored.row.deal.pour)
        # A heat knows only those who guess at this table, and so not the room's ranks.
        is_ranked = (where := self._stored.row.tournament) is None or where.is_final
        gained = score.gained if score and score.last and is_news else None
        return Regions(
            {
                "guess-points": self._draw(
                    "points", points, score.rank if score and points and is_ranked else None
                ),
                "guess-result": self._draw("result", gained, len(sheet.deals) if gained else 0),
                "guess-made": self._draw("made", self._stored.names.get(own.player or 0)),
                "reactions": self._draw("reactions", own.look),
            },
            {
                f"guess-{x.id}": {"aria-pressed": str(x.id == own.player).lower()}
                for x in sheet.still_in
            },
        )

    @cached_property
    def _scores(self) -> list[GuessScore]:
        return guess_scores(self._stored)
