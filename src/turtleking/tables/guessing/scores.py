"""What the guesses are worth. It is worked out from the sheet, so it follows every correction."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from turtleking.games.recorded_deals import recorded_deals
from turtleking.games.stored_game import StoredGame
from turtleking.games.undo_stack import change_at
from turtleking.rules import Deal, Game
from turtleking.rules.events import DealRecorded
from turtleking.rules.player_stats import deals_with_players
from turtleking.store import Guess, Guesser
from turtleking.tables.guessing.once import once_per_game

# By the number that they were recorded with: each deal's version, and the deal as it is now.
_Recorded = dict[int, list[tuple[int, Deal | None]]]


class GuessScore(NamedTuple):
    """`last` is whom they guessed in the last deal, and `gained` what that gave.

    The `points` include those from a tournament's other games.
    """

    guesser: Guesser
    points: int
    rank: int
    last: int | None
    gained: int


@once_per_game
def guess_scores(stored: StoredGame) -> list[GuessScore]:
    """In the order of the row's guessers, under the names and turtles that they have now."""
    if not stored.row.guessers:
        return []
    deals, sheet, scores = _by_number(stored.game), stored.game.sheet, []
    playing = {deal.number: players for deal, players in deals_with_players(sheet)}
    for guesser in stored.row.guessers:
        made = _by_deal(guesser, deals)
        # An undo may have brought them back into a deal that they had guessed at.
        made = {x: guess for x, guess in made.items() if guesser.player not in playing[x.number]}
        won = {x: len(playing[x.number]) - 1 for x, guess in made.items() if guess == x.player}
        last = sheet.deals[-1] if sheet.deals else None
        in_last = (made.get(last), won.get(last, 0)) if last else (None, 0)
        points = guesser.elsewhere + sum(won.values())
        scores.append(GuessScore(_as_now(stored, guesser), points, 0, *in_last))
    ranks = ranks_of(score.points for score in scores)
    return [score._replace(rank=ranks[score.points]) for score in scores]


def ranks_of(points: Iterable[int]) -> dict[int, int]:
    """The rank that each number of points gives. Equal points share it."""
    ranks: dict[int, int] = {}
    for rank, each in enumerate(sorted(points, reverse=True), 1):
        ranks.setdefault(each, rank)
    return ranks


def best_guessers(stored: StoredGame) -> list[GuessScore]:
    """A tournament has one title for all its games."""
    scores = [] if stored.row.tournament else guess_scores(stored)
    return [score for score in scores if score.rank == 1 and score.points]


def open_guess(stored: StoredGame, guesser: Guesser) -> int | None:
    """Whom they have guessed for the deal that is not recorded yet."""
    sheet = stored.game.sheet
    made = (x for x in reversed(guesser.guesses) if x.number == len(sheet.deals) + 1)
    if (guess := next(made, None)) is None or is_settled(stored, guess):
        return None
    return guess.player if any(each.id == guess.player for each in sheet.still_in) else None


def is_settled(stored: StoredGame, guess: Guess) -> bool:
    return guess.version < stored.recorded_at.get(guess.number, 0)


def room_guessed(stored: StoredGame, scores: list[GuessScore]) -> dict[int, float]:
    """Each player's share of the guesses, once they have closed. Between deals, the last deal's."""
    if (deal := stored.row.deal) is None:
        guesses = [score.last for score in scores]
    else:
        guesses = [open_guess(stored, x) for x in stored.row.guessers if deal.guesses_closed]
    counts = Counter(player for player in guesses if player)
    return {player: count / counts.total() for player, count in counts.items()}


def _by_deal(guesser: Guesser, recorded: _Recorded) -> dict[Deal, int]:
    """Of several guesses at one deal, the last counts."""
    found = {}
    for guess in guesser.guesses:
        later = (deal for at, deal in recorded.get(guess.number, ()) if at > guess.version)
        if deal := next(later, None):
            found[deal] = guess.player
    return found


def _by_number(game: Game) -> _Recorded:
    found: _Recorded = {}
    for version, deal in recorded_deals(game).items():
        if isinstance(event := change_at(game, version), DealRecorded):
            found.setdefault(event.deal, []).append((version, deal))
    return found


def _as_now(stored: StoredGame, guesser: Guesser) -> Guesser:
    if guesser.player not in stored.names or guesser.player is None:
        return guesser
    return replace(
        guesser, name=stored.names[guesser.player], turtle=stored.turtles[guesser.player]
    )
