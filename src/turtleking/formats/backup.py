"""The backup: every game's whole log as JSON, and no rights. See docs/files.md."""

import datetime
import json
import re
from dataclasses import dataclass, field
from typing import Any

from turtleking.formats.codec import dump, load, wrong_value
from turtleking.formats.json_text import parse_json, to_json
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.way import Way

MARK = "turtleking-backup"
VERSION = 1
LARGEST_BACKUP = 32_000_000


@dataclass(frozen=True, slots=True)
class Label:
    """What a game is filed under. A `copy` stays out of the hall of fame."""

    date: datetime.date | None = None
    group: str | None = None
    copy: bool = False
    edited: float = 0


@dataclass(frozen=True, slots=True)
class SavedLine:
    at: float
    event: dict[str, Any]
    command_id: str = ""
    fingerprint: str = ""


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    log: tuple[SavedLine, ...]
    label: Label = field(default_factory=Label)
    way: Way = field(default_factory=Way)


@dataclass(frozen=True, slots=True)
class Backup:
    """`merged` gives, for a spelling, the name that the hall of fame counts it under."""

    games: tuple[SavedGame, ...]
    merged: dict[str, str] = field(default_factory=dict)


def write_backup(backup: Backup) -> bytes:
    return to_json({"format": MARK, "version": VERSION, **dump(backup)}).encode() + b"\n"


def is_json(raw: bytes) -> bool:
    """Whether a file is meant as a backup rather than as a typed sheet."""
    beginning = raw[:200].decode(json.detect_encoding(raw), "ignore")
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', beginning))


def read_backup(raw: bytes) -> Backup:
    if len(raw) > LARGEST_BACKUP:
        text = translatable("A backup can be at most %(most)s MB.")
        raise Malformed(text, most=LARGEST_BACKUP // 1_000_000)
    data = parse_json(_as_utf8(raw))
    if not isinstance(data, dict) or data.pop("format", None) != MARK:
        raise Malformed(translatable("This file is not a Turtle King backup."))
    if (version := load(int, data.pop("version", None), "version")) < 1:
        raise wrong_value("version")
    if version > VERSION:
        raise Malformed(translatable("This backup is from a newer Turtle King. Upgrade first."))
    return load(Backup, data)


def _as_utf8(raw: bytes) -> bytes:
    """An editor or a Windows shell may have saved it as UTF-16."""
    encoding = json.detect_encoding(raw)
    try:
        return raw if encoding.startswith("utf-8") else raw.decode(encoding).encode()
    except UnicodeError:
        return raw
