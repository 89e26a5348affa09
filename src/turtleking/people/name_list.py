"""Finds the names in a list that is pasted from a spreadsheet, a class list or a chat."""

import csv
import re

# Chat apps put these around a mention and after a list's number.
_INVISIBLE = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# A bullet, or a number such as `1.`, `2)`, `(3)`, `#4` or `5 -`. "7up" and "2.B" begin with none.
_MARKER = re.compile(
    r"^(?:[-*+>@•·◦▪●○‣☐☑✓✔✅\u2013\u2014\ufe0f\s]|\[[ xX]?\]"
    r"|[(#]?\d{1,3}(?:[.):]+(?!\w\b)|\s+(?=\S)))+"
)
_COLUMN = re.compile(r"[\t;]")
# A cell with a number, a class, a date or an e-mail address.
_NO_NAME = re.compile(r"^\W*\d[\d\W]*[^\W\d]?$|\w@\w")
_COMMA = re.compile(r"[,\uff0c\u3001\u060c]")
_AND = re.compile(r" (?:and|og|&) ")
_NAME_HEADING = re.compile(
    r"(first|last|full|fulde|for|efter|sur|elev)? ?(names?|navne?):?"
    r"|(players?|spillere?|deltagere?|elev|elever):?",
    re.IGNORECASE,
)
_SURNAME = ("last", "sur", "efter")
_TITLE_LINES = 5  # So many may stand above a table's headings.


def names_in(text: str) -> list[str]:
    """One a line, or one line with all. They are not checked, so a bad one can be told by name."""
    lines = [line for line in _INVISIBLE.sub("", text).splitlines() if line.strip()]
    found: list[str] | None
    if len(lines) == 1:
        found = _listed(_COLUMN.sub(",", lines[0].rpartition(": ")[2]))
    elif (found := _under_headings(lines)) is None:
        if lines and (_NAME_HEADING.fullmatch(first := _tidy(lines[0])) or first.endswith(":")):
            del lines[0]
        found = [name for line in lines for name in _on_line(line)]
    return [name for name in found if name]


def _under_headings(lines: list[str]) -> list[str] | None:
    """From a table whose headings say which of its columns hold the names."""
    for at, line in enumerate(lines[:_TITLE_LINES]):
        for sign in (each for each in "\t;," if each in line):
            headings = [cell.strip().casefold() for cell in _cells(line, sign)]
            if wanted := [
                column for column, x in enumerate(headings) if _NAME_HEADING.fullmatch(x)
            ]:
                wanted.sort(key=lambda column: headings[column].startswith(_SURNAME))
                rows = (_cells(each, sign) for each in lines[at + 1 :])
                return [_tidy(" ".join(row[x] for x in wanted if x < len(row))) for row in rows]
    return None


def _cells(line: str, sign: str) -> list[str]:
    return next(csv.reader([line], delimiter=sign))


def _on_line(line: str) -> list[str]:
    """Columns are parts of one name, and so are the sides of one comma, as in "Holm, Anna"."""
    if _COLUMN.search(line):
        line = " ".join(
            _tidy(cell) for cell in _COLUMN.split(line) if not _NO_NAME.search(cell.strip())
        )
    return _listed(line) if len(_COMMA.findall(line.strip(" ,"))) > 1 else [_tidy(line)]


def _listed(line: str) -> list[str]:
    *names, last = _COMMA.split(line)
    names += _AND.split(last) if names else [last]
    return [_tidy(name) for name in names]


def _tidy(text: str) -> str:
    name = " ".join(_MARKER.sub("", text.strip()).split()).strip(", *`")
    return name[1:-1].strip() if re.fullmatch(r'"[^"]*"', name) else name
