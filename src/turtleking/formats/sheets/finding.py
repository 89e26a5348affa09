"""Finds the typed games among a grid's rows, whichever way they are turned."""

from collections.abc import Iterable, Sequence

from turtleking.formats.sheets.across import across_blocks, rows_of_numbers, unnumbered_block
from turtleking.formats.sheets.block import Block
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.grid import Grid
from turtleking.formats.sheets.heading import NO_NAMES
from turtleking.formats.sheets.lines import Line
from turtleking.formats.sheets.upright import is_names, rows_of_names, upright_blocks


def typed_blocks(grid: Grid, rows: range) -> Iterable[Block]:
    lines = _lines(grid, rows)
    names = rows_of_names(lines)
    first_deal = len(lines)
    if names:
        first_deal = next(at for at in range(names[0] + 1, len(lines)) if lines[at].is_deal)
    below_names = bool(names) and not rows_of_numbers(lines, names[0], below_names=False)
    if numbers := rows_of_numbers(lines, first_deal + 1, below_names):
        return across_blocks(grid, lines, numbers)
    if names:
        return upright_blocks(grid, lines, names)
    if block := unnumbered_block(grid, lines):
        return [block]
    for line in lines:
        if line.is_bare_deal:
            fault = BadSheet(NO_NAMES, grid.cell(line.at, line.first))
            return [Block(grid, (), line.at, (), (), fault=fault)]
    return []


def unplayed_blocks(grid: Grid) -> Iterable[Block]:
    lines = _lines(grid, range(len(grid.rows)))
    names = [at for at, line in enumerate(lines) if is_names(line, set(), first=True)]
    return upright_blocks(grid, lines, names) if len(names) == 1 else []


def _lines(grid: Grid, rows: range) -> Sequence[Line]:
    return [Line(at, grid.rows[at]) for at in rows]
