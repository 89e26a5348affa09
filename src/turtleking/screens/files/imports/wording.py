"""The answers to the preview's questions, in words."""

from turtleking.formats.sheets.answers import NUMBERS_IN, Dates, Numbers, Role, Rows
from turtleking.rules.errors import translatable

ROWS = {
    Rows.DEAL: translatable("A deal"),
    Rows.GAME: translatable("A game"),
    Rows.PLAYER: translatable("A player"),
}
_NUMBERS = {
    Numbers.SIPS: translatable("Each deal’s sips"),
    Numbers.RUNNING: translatable("Running totals"),
    Numbers.FINAL: translatable("Final totals"),
    Numbers.CROSSES: translatable("A cross for the winner"),
}
NUMBERS = {rows: {each: _NUMBERS[each] for each in NUMBERS_IN[rows]} for rows in Rows}
DATES = {
    Dates.DAY_FIRST: translatable("3 October"),
    Dates.MONTH_FIRST: translatable("10 March"),
}
ROLES = {
    Role.PLAYER: translatable("A player"),
    Role.DATE: translatable("The date"),
    Role.WHO: translatable("Who drank"),
    Role.SIPS: translatable("Sips"),
    Role.OUTCOME: translatable("Turtle or showdown"),
    Role.WINNER: translatable("The winner"),
    Role.PLAYERS: translatable("Who played"),
    Role.GAME: translatable("Which game"),
    Role.DEAL: translatable("The deal’s number"),
    Role.LIMIT: translatable("The limit"),
    Role.IGNORE: translatable("Ignore"),
}
