"""Refusals that are about a request, and the HTTP status of every refusal."""

from math import ceil
from types import UnionType

from turtleking.access.rights import NotAllowed
from turtleking.clubs.people import UnknownPerson
from turtleking.games import errors
from turtleking.rules.errors import Refusal, translatable
from turtleking.store.errors import AllowanceUsedUp, Unavailable
from turtleking.tables.codes import UnknownCode


class UnknownPage(Refusal):
    code = "not_found"
    text = translatable("There is nothing at this address.")


class CookiesNeeded(NotAllowed):
    text = translatable("This phone is known by a cookie. Allow cookies and try again.")


class NeedsServer(Refusal):
    text = translatable("That needs a connection to the server. Try again when it is back.")


class InTheFuture(Refusal):
    code = "in_the_future"
    text = translatable("%(date)s has not come yet. Is that the right date?")


class TooLarge(Refusal):
    code = "too_large"
    text = translatable("That is too large. The limit is %(most)s kB.")


class TooFast(Refusal):
    code = "too_fast"
    text = translatable("Too many are asking just now.")


class MustWait(TooFast):
    text = translatable("That was too many tries in a short time. Wait %(seconds)s seconds.")

    def __init__(self, wait: float) -> None:
        """The wait is rounded up, so that whoever waits as told gets through."""
        self.seconds = max(2, ceil(wait))
        super().__init__(seconds=self.seconds, minutes=ceil(self.seconds / 60))
        if self.seconds > 60:
            self.text = translatable(
                "That was too many tries in a short time. Wait %(minutes)s minutes."
            )


class TooManyWrongCodes(MustWait):
    def __init__(self, wait: float) -> None:
        super().__init__(wait)
        self.text = translatable(
            "Too many wrong codes have been typed on this network. "
            "Scan the QR code, or type the code again in %(minutes)s min."
        )


_STATUSES: dict[int, type[Refusal] | UnionType] = {
    403: NotAllowed,
    404: errors.UnknownGame | errors.UnknownClub | UnknownPerson | UnknownCode | UnknownPage,
    409: errors.StaleVersion,
    413: TooLarge,
    429: TooFast | AllowanceUsedUp,
    501: NeedsServer,
    503: Unavailable,
}


def status_of(refusal: Refusal) -> int:
    return next((status for status, kind in _STATUSES.items() if isinstance(refusal, kind)), 422)
