"""What can go wrong with storage."""

from math import ceil

from turtleking.rules.errors import Refusal, translatable


class Conflict(Exception):
    """A record was not at the expected revision, so nothing was written."""


class Unavailable(Refusal):
    """Nothing is wrong with the request, which may be sent again."""

    code = "unavailable"
    text = translatable("The games cannot be reached just now. Try again in a moment.")


class StorageFull(Unavailable):
    code = "storage_full"
    text = translatable("The storage is full, so this was not saved. Free some space.")


class AllowanceUsedUp(Unavailable):
    code = "allowance_used_up"
    text = translatable(
        "This was not saved: the server has no more room for this network today. "
        "Try again in %(hours)s h, or from another network."
    )

    def __init__(self, seconds: float) -> None:
        self.seconds = max(1, ceil(seconds))
        super().__init__(hours=ceil(self.seconds / 3600))

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return type(self), (self.seconds,)


class StorageReadOnly(Unavailable):
    code = "storage_read_only"
    text = translatable("The storage cannot be written to, so this was not saved.")


class StorageBlocked(Unavailable):
    code = "storage_blocked"
    text = translatable(
        "This browser will not let the app store games. "
        "Leave private browsing, or allow site data for this address."
    )


class NewerRelease(Unavailable):
    code = "newer_release"
    text = translatable("This was made by a newer version of Turtle King. Upgrade to open it.")
