"""Finds the names in a list that is pasted from a spreadsheet, a class list or a chat."""

import re

# Chat apps put these around a mention and after a list's number.
_INVISIBLE = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# A bullet, or a number such as `1.`, `2)`, `(3)`, `#4` or `5 -`. "7up" and "2.B" begin with none.
_MARKER = re.compile(
    r"^(?:[-*+>@•·◦▪●○‣☐☑✓✔✅\u2013\u2014\ufe0f\s]|\[[ xX]?\]"
    r"|[(#]?\d{1,3}(?:[.):]+(?!\w\b)|\s+(?=\S)))+"
)
_COLUMN = re.compile(r"[\t;]")
_COMMA = re.compile(r"[,\uff0c\u3001\u060c]")
_AND = re.compile(r" (?:and|og|&) ")
_HEADING = re.compile(
    r"(?:(?:first|last|full|fulde|for|efter|sur|elev)? ?(?:names?|navne?)[ ,]*)+"
    r"|players?|spillere?|deltagere?|elev(?:er)?|.*:",
    re.IGNORECASE,
)


def names_in(text: str) -> list[str]:
    """One a line, or one line with all. They are not checked, so a bad one can be told by name."""
    lines = [line for line in _INVISIBLE.sub("", text).splitlines() if line.strip()]
    if len(lines) == 1:
        return _listed(_COLUMN.sub(",", lines[0]))
    if lines and any(_HEADING.fullmatch(_tidy(cell)) for cell in _COLUMN.split(lines[0])):
        del lines[0]
    return [name for line in lines for name in _on_line(line)]


def _on_line(line: str) -> list[str]:
    """Columns are parts of one name, and so are the sides of one comma, as in "Holm, Anna"."""
    if _COLUMN.search(line):
        cells = map(_tidy, _COLUMN.split(line))
        # A number, a class, a date or an e-mail address.
        line = " ".join(cell for cell in cells if not (cell[:1].isdigit() or "@" in cell))
    if len(_COMMA.findall(line.strip(" ,"))) > 1:
        return _listed(line)
    return [name] if (name := _tidy(line)) else []


def _listed(line: str) -> list[str]:
    *names, last = _COMMA.split(line)
    names += _AND.split(last) if names else [last]
    return [name for name in map(_tidy, names) if name]


def _tidy(text: str) -> str:
    name = " ".join(_MARKER.sub("", text.strip()).split()).strip(", ")
    return name[1:-1].strip() if re.fullmatch(r'"[^"]*"', name) else name
