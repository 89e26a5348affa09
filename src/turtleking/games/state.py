"""What is kept beside a game's log. None of it is exported or shown as it is."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Invitation:
    """The key of a keeper link, and whether its user becomes a host or a guest."""

    key: str
    as_host: bool


@dataclass(frozen=True, slots=True)
class State:
    """Hosts and guests both keep score. Only hosts invite, take back and delete."""

    hosts: tuple[str, ...]
    guests: tuple[str, ...] = ()
    invitations: tuple[Invitation, ...] = ()
    code: str | None = None
    code_drawn: float = 0
    rematch: str | None = None
    erase_at: float | None = None

    @property
    def keepers(self) -> frozenset[str]:
        return frozenset(self.hosts + self.guests)
