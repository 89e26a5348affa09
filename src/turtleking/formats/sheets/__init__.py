"""Sheets as spreadsheet files: those that people type, and the app's own. See docs/files.md."""

from turtleking.formats.sheets.answers import Answers, Numbers
from turtleking.formats.sheets.export.writer import write_csv, write_xlsx
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.files.grid import Cell, Grid
from turtleking.formats.sheets.files.reader import LARGEST_FILE, read_grids
from turtleking.formats.sheets.files.writer import write_rows_csv, write_tabs_xlsx
from turtleking.formats.sheets.reading import NO_SHEET, TOURNAMENT_MARK, Found, read_sheets
from turtleking.formats.sheets.scoring import LimitFrom, Reading
from turtleking.formats.sheets.typed.choosing import Question
from turtleking.formats.sheets.typed.columns import Shape
