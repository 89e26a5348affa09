"""Takes comments and docstrings out of Python source, which makes the engine 0.45 MB lighter.

The phone's Python is newer than the one that runs this, so the source is scanned and not parsed.
tests/worker/test_trimming.py checks with the phone's own parser that no code changes.
"""

import re

_LONG_STRING = r"""(?>"{3}(?:[^\\]|\\[\s\S])*?"{3}|'{3}(?:[^\\]|\\[\s\S])*?'{3})"""
_SHORT_STRING = r"""(?:"(?:[^\\"\n]|\\[\s\S])*"|'(?:[^\\'\n]|\\[\s\S])*')"""
# Other strings are matched too, so that a # inside one is passed over.
_COMMENT_OR_STRING = re.compile(
    r"(?P<comments>(?: *#.*\n)+)"
    rf"|(?m:^(?P<indent> *)r?{_LONG_STRING}$)"
    rf"|{_LONG_STRING}|{_SHORT_STRING}"
)


def without_comments(source: str) -> str:
    """Copyright notices stay, and so does each line's number, for tracebacks."""
    source = source.replace("\r\n", "\n")

    def shortened(found: re.Match[str]) -> str:
        line_ends = "\n" * found[0].count("\n")
        if "copyright" in found[0].lower():
            return found[0]
        if found["comments"]:
            return line_ends
        if found["indent"] is not None and _is_docstring(source, found.start()):
            return f'{found["indent"]}""{line_ends}'
        return found[0]

    return _COMMENT_OR_STRING.sub(shortened, source)


def _is_docstring(source: str, start: int) -> bool:
    """It comes first in the file, or after the colon of a class or a function."""
    before = source[:start].rstrip()
    last_line = before.rpartition("\n")[2].lstrip()
    if last_line.startswith("#"):
        return all(line.startswith("#") for line in before.splitlines() if line)
    heads = ("class ", "def ", "async def ", ")")
    return not before or (before.endswith(":") and last_line.startswith(heads))
