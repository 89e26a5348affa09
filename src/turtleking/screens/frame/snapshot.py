"""A keeper's page carries its game, so that the engine has what was shown if the signal goes."""

from markupsafe import Markup

from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.games.log import entry_name
from turtleking.games.stored_game import StoredGame
from turtleking.screens.regions import Regions
from turtleking.screens.render_cache import RenderCache
from turtleking.store import LogEntry
from turtleking.sync.server import for_phone

_RECENT = 5
_ENTRY = Markup(
    '<i id="entry-%s" data-command="%s" data-fingerprint="%s" data-at="%s" data-event="%s"></i>'
)


def snapshot_of(stored: StoredGame, is_member: bool, cache: RenderCache) -> tuple[str, Regions]:
    """A `SavedGame` in parts, so that a deal sends one entry: the log, and the rest as JSON."""
    game = dump(for_phone(stored, len(stored.log), is_member))
    since = max(0, len(stored.log) - _RECENT)
    log = {"revision": game["revision"], "since": since, "after": entry_name(stored.log, since)}
    entries = {f"entry-{x.version}": cache.once(_entry, x) for x in stored.log[since:]}
    regions = Regions.of_list("log", entries)
    regions.attributes["log"] = {f"data-{name}": value for name, value in log.items()}
    return to_json({name: value for name, value in game.items() if name not in log}), regions


def _entry(entry: LogEntry) -> str:
    return _ENTRY % entry
