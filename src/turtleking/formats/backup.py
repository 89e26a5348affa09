"""The backup: a document as JSON. It holds no rights. See docs/files.md."""

import json
import re
from collections import defaultdict
from hashlib import sha256
from typing import Any

from turtleking.formats.codec import dump, load, wrong_value
from turtleking.formats.document import Document, SavedClub, SavedGame, SavedResult
from turtleking.formats.json_text import parse_json, to_json
from turtleking.formats.tournament import SavedTournament
from turtleking.rules.errors import Malformed, translatable

MARK = "turtleking-backup"
VERSION = 5
WITHOUT_TOURNAMENTS = 4  # A backup with none has this version, which the release before can read.
LARGEST_BACKUP = 32_000_000
# These tell of one server's tables and rights, or give a right.
_LEFT_OUT = {
    *("revision", "erase_at", "look", "role", "import_id", "may_remove", "is_another"),
    *("table", "rematch_of", "current", "counted_once", "unlogged_taps", "since", "after"),
}
# No line of JSON begins so. A comment, a Markdown fence or a greeting does.
_STRAY_LINE = re.compile(r'^[ \t]*(?!true|false|null|-[0-9])([^][{}",:0-9\s].*)', re.MULTILINE)

# A game, a result or a whole tournament: the texts that it adds to each of the file's lists.
_Unit = dict[str, list[bytes]]


def stand_in(club_id: str) -> str:
    """What a backup has in place of a club's id, which may be the right to look at the club."""
    return sha256(f"backup {club_id}".encode()).hexdigest()[:12]


def write_backup(document: Document) -> bytes:
    return _file(list(map(_text, document.clubs)), _units(document))


def write_in_parts(document: Document) -> list[bytes]:
    """Halves it until each part is a backup that is small enough for the app to read."""

    def halved(units: list[_Unit]) -> list[bytes]:
        whole, half = _file(clubs, units), len(units) // 2
        if len(whole) <= LARGEST_BACKUP or not half:
            return [whole]
        return halved(units[:half]) + halved(units[half:])

    clubs = list(map(_text, document.clubs))
    return halved(_units(document))


def _units(document: Document) -> list[_Unit]:
    """A tournament is not divided between parts, so that each part can be imported by itself."""
    units: dict[tuple[str, str], _Unit] = defaultdict(lambda: defaultdict(list))
    for game in document.games:
        unit = units[game.club, (game.tournament or game).id]
        unit["games"].append(_text(game))
        if game.tournament:
            unit["tournaments"] = []
    for result in document.results:
        units[result.club, result.id]["results"].append(_text(result))
    for each in document.tournaments:
        units[each.club, each.id]["tournaments"].append(_text(each))
    return list(units.values())


def _text(record: SavedClub | SavedGame | SavedResult | SavedTournament) -> bytes:
    data = {key: value for key, value in dump(record).items() if key not in _LEFT_OUT}
    club = "id" if isinstance(record, SavedClub) else "club"
    return to_json(data | {club: stand_in(data[club])}).encode()


def _file(clubs: list[bytes], units: list[_Unit]) -> bytes:
    lists = {"clubs": clubs, "games": [], "results": []}
    for unit in units:
        for name, texts in unit.items():
            lists.setdefault(name, []).extend(texts)
    version = VERSION if "tournaments" in lists else WITHOUT_TOURNAMENTS
    content = (b'"%b":[%b]' % (name.encode(), b",".join(texts)) for name, texts in lists.items())
    return b'{"format":"%b","version":%d,%b}\n' % (MARK.encode(), version, b",".join(content))


def is_json(raw: bytes) -> bool:
    """Whether a file is meant as a backup rather than as a typed sheet."""
    beginning = raw[:200].decode(json.detect_encoding(raw), "ignore")
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', beginning)) or MARK in beginning


def open_backup(raw: bytes, any_size: bool = False) -> tuple[int, dict[str, Any]]:
    """Its version, and the rest of its data."""
    if len(raw) > LARGEST_BACKUP and not any_size:
        text = translatable("A backup can be at most %(most)s MB.")
        raise Malformed(text, most=LARGEST_BACKUP // 1_000_000)
    try:
        data = parse_json(raw, json.detect_encoding(raw))
    except Malformed:
        raise _unreadable(raw.decode(json.detect_encoding(raw), "replace")) from None
    if not isinstance(data, dict) or data.pop("format", None) != MARK:
        raise Malformed(translatable("This file is not a Turtle King backup."))
    if (version := load(int, data.pop("version", None), "version")) < 1:
        raise wrong_value("version")
    if version > VERSION:
        raise Malformed(translatable("This backup is from a newer Turtle King. Upgrade first."))
    return version, data


def _unreadable(content: str) -> Malformed:
    if stray := _STRAY_LINE.search(content):
        text = translatable("Line %(line)s, “%(found)s”, is not part of a backup. Remove it.")
        line = content.count("\n", 0, stray.start()) + 1
        return Malformed(text, line=line, found=stray[1].strip()[:40])
    text = translatable("This backup is damaged or cut short. Save it again, and try the new one.")
    return Malformed(text)
