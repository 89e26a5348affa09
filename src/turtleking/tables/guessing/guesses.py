"""Who may guess, and what they can do. No other phone hears of a guess until the guesses close."""

from dataclasses import replace

from turtleking.access.rights import NotAllowed
from turtleking.games.stored_game import StoredGame
from turtleking.people.turtles import Taken
from turtleking.rules import Status
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.events import DealRecorded
from turtleking.store import Guess, Guesser, Mood, Reaction, Transaction
from turtleking.tables import seats
from turtleking.tables.guessing.once import once_per_game
from turtleking.tables.guessing.scores import open_guess
from turtleking.tables.seats import Phone

MOST_GUESSERS = 250
# In so many seconds a phone can send one reaction, and the whole table `MOST_REACTIONS`.
REACTION_SECONDS = 2
MOST_REACTIONS = 8


class CannotGuess(NotAllowed):
    text = translatable("Only those who are out, or only watching, can do that.")


class GuessesClosed(Refusal):
    text = translatable("Too late: the guesses have closed.")


def may_guess(stored: StoredGame, phone: Phone) -> bool:
    """Not on a keeper's phone that records the deals, or that others may have to play on."""
    player, mode = stored.player_of(phone.key), stored.row.mode
    if stored.game.sheet.over or stored.rematch or (player and player.status is Status.IN):
        return False
    if stored.row.tournament and mode.app_deals:
        return not (phone.key == stored.dealer and seats.vacant(stored))
    if stored.row.tournament and player:
        return True  # Anyone at the table can keep its sheet.
    return not phone.keeps or (mode.app_deals and mode.own_phones and not seats.vacant(stored))


def is_given_away(stored: StoredGame) -> bool:
    """With real cards, a deal that was undone is recorded again, and all have seen who drank."""
    was_undone = any(isinstance(change, DealRecorded) for change in stored.game.undone)
    return was_undone and not stored.row.mode.app_deals


def number_of(stored: StoredGame, phone: str) -> int | None:
    """Where this phone's guesser stands among the row's, if it has one."""
    seat, numbers = stored.seats.get(phone), _numbers(stored)
    if seat in numbers:
        return numbers[seat]
    at = numbers.get(phone) if phone else None
    return None if at is None or (seat and stored.row.guessers[at].player) else at


@once_per_game
def _numbers(stored: StoredGame) -> dict[int | str | None, int]:
    """By player and by phone. Of two guessers who have used one phone, the later has it."""
    guessers = enumerate(stored.row.guessers)
    return {key: at for at, each in guessers for key in (each.player, each.phone) if key}


def known_guesser(stored: StoredGame, phone: str) -> Guesser | None:
    """None for a watcher who has not guessed yet."""
    at = number_of(stored, phone)
    known = None if at is None else stored.row.guessers[at]
    if player := stored.player_of(phone):
        named = Guesser(phone, stored.turtles[player.id], player.name, player.id)
    elif stored.party and (arrival := stored.party.arrival_of(phone)):
        named = Guesser(phone, arrival.turtle, arrival.name, known.player if known else None)
    else:
        return known
    if known is None:
        return named
    return replace(known, phone=phone, name=named.name, turtle=named.turtle, player=named.player)


def guesser_of(stored: StoredGame, phone: str) -> Guesser:
    """A watcher is given a turtle, and no name: all that a TV shows has come through the door."""
    known = known_guesser(stored, phone)
    return known or Guesser(phone, Taken(stored.turtles.values()).new_for(phone))


def guess(stored: StoredGame, phone: Phone, number: int, player: int, now: float) -> StoredGame:
    """It names its deal's `number`, so that a late one does not go to the next."""
    deal, sheet = stored.row.deal, stored.game.sheet
    is_closed = is_given_away(stored) or (deal and not deal.takes_guesses(now))
    if sheet.over or number != len(sheet.deals) + 1 or is_closed:
        raise GuessesClosed
    if not may_guess(stored, phone):
        raise CannotGuess
    if all(each.id != player for each in sheet.still_in):
        raise Refusal(translatable("That player is not in this deal."))
    guesser, guessers = guesser_of(stored, phone.key), list(stored.row.guessers)
    earlier = (each for each in guesser.guesses if each.version < stored.game.version)
    guesser = replace(guesser, guesses=(*earlier, Guess(stored.game.version, number, player)))
    if (at := number_of(stored, phone.key)) is not None:
        guessers[at] = guesser
    elif guesser.player or len(guessers) < MOST_GUESSERS:
        guessers.append(guesser)
    else:
        text = translatable("This game has room for %(most)s guessers.")
        raise Refusal(text, most=MOST_GUESSERS)
    return stored.with_secret(guessers=tuple(guessers))


def react(stored: StoredGame, phone: Phone, mood: Mood, now: float) -> StoredGame:
    """One that comes too soon is dropped, so that nobody can fill the TV or hold up the table."""
    if not may_guess(stored, phone):
        raise CannotGuess
    recent = [each for each in stored.row.reactions if each.at > now - REACTION_SECONDS]
    if len(recent) >= MOST_REACTIONS or any(each.phone == phone.key for each in recent):
        return stored
    guesser = guesser_of(stored, phone.key)
    new = Reaction(now, phone.key, guesser.turtle, guesser.name, mood)
    return stored.with_secret(reactions=(*stored.row.reactions, new)[-MOST_REACTIONS:])


def closed(stored: StoredGame, tx: Transaction) -> StoredGame:
    """Once the pour is half done, all may see how the room guessed."""
    deal = stored.row.deal
    if deal is None or deal.guesses_closed or deal.takes_guesses(tx.now):
        return stored
    if not any(open_guess(stored, each) for each in stored.row.guessers):
        return stored
    return stored.with_row(deal=replace(deal, guesses_closed=True))
