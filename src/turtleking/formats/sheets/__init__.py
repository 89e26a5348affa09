"""Sheets as spreadsheet files: those that people type, and the app's own. See docs/files.md."""

from turtleking.formats.sheets.answers import Answers
from turtleking.formats.sheets.export.writer import write_csv, write_xlsx
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.files.grid import Cell, Grid
from turtleking.formats.sheets.files.reader import LARGEST_FILE, read_grids
from turtleking.formats.sheets.files.writer import write_rows_csv, write_tabs_xlsx
from turtleking.formats.sheets.reading import (
    TOURNAMENT_MARK,
    Found,
    LimitFrom,
    Reading,
    read_sheets,
)
