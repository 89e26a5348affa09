"""Refusals that are about stored games rather than the rules."""

from turtleking.rules.errors import Refusal, translatable


class UnknownGame(Refusal):
    code = "unknown_game"
    text = translatable("There is no game at this address. It may have been deleted.")


class HasNoSheet(UnknownGame):
    text = translatable("Only the result of this game is known, so it has no sheet.")


class NotOnServer(UnknownGame):
    """The server has neither the game nor a tombstone, so it may have lost the game."""

    code = "not_on_server"
    text = translatable("The server does not have this game.")


class UnknownClub(Refusal):
    code = "unknown_club"
    text = translatable("There is no club at this address. It may have been deleted.")


class StaleVersion(Refusal):
    code = "stale_version"
    text = translatable("The sheet has changed in the meantime. Look at it again first.")


class ReusedId(Refusal):
    code = "reused_id"
    text = translatable("That id has already been used for a different command.")


class TooManyChanges(Refusal):
    code = "too_many_changes"
    text = translatable("A game holds at most %(most)s changes. Start a new one.")


class SeatsAreKept(Refusal):
    code = "seats_are_kept"
    text = translatable("A tournament’s table keeps its seats. Newcomers join the next heat.")
