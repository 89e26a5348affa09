"""A sheet and its standings, drawn in a terminal."""

from collections import defaultdict

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from turtleking.rules import Move, Player, Sheet, Status, StepKind

_SIPS = {1: "green", 2: "bold red"}
_NARROWEST = len("in on 29")


def print_sheet(sheet: Sheet, heading: str) -> None:
    """Every text is a `Text`, since Rich would read markup and emoji codes in a plain string."""
    console = Console(highlight=False)
    console.print(Text(heading, "bold"), soft_wrap=True)
    for players in _side_by_side(sheet, console.width):
        console.print(_deals(sheet, players))
    console.print(_standings(sheet))
    console.print(Text(_outcome(sheet), "bold"), soft_wrap=True)


def _side_by_side(sheet: Sheet, width: int) -> list[list[Player]]:
    """The players, in as many tables as it takes to show each name whole."""
    tables: list[list[Player]] = []
    room = 0
    for player in sheet.players:
        needed = 3 + max(cell_len(player.name), _NARROWEST if sheet.moves else 2)
        if needed > room:
            tables.append([])
            room = width - len("| Total |")
        tables[-1].append(player)
        room -= needed
    return tables


def _deals(sheet: Sheet, players: list[Player]) -> Table:
    table = Table(box=box.ROUNDED, show_footer=True)
    table.add_column("Deal", "Total", justify="right", style="dim")
    for player in players:
        name = Text(player.name, _style(sheet, player))
        table.add_column(name, str(player.total), justify="center", overflow="fold")
    moves = defaultdict(list)
    for move in sheet.moves:
        moves[move.after_deal].append(move)
    for number in range(len(sheet.deals) + 1):
        if number:
            deal = sheet.deal(number)
            sips = Text(str(deal.sips), _SIPS[deal.sips])
            table.add_row(str(number), *(sips if p.id == deal.player else "" for p in players))
        for move in moves[number]:
            table.add_row("", *(_moved(move, player) for player in players), style="italic")
    return table


def _moved(move: Move, player: Player) -> str:
    words = {StepKind.JOIN: f"in on {player.start}", StepKind.LEAVE: "left"}
    return words.get(move.kind, "back") if move.player == player.id else ""


def _standings(sheet: Sheet) -> Table:
    table = Table(box=box.ROUNDED)
    table.add_column("Place", justify="right")
    table.add_column("Player", overflow="fold")
    table.add_column("Sips", justify="right")
    table.add_column("Status")
    for player in sheet.standings:
        cells = (str(player.place), Text(player.name), str(player.total), _status(sheet, player))
        table.add_row(*cells, style=_style(sheet, player))
    return table


def _status(sheet: Sheet, player: Player) -> str:
    if player.status is Status.OUT:
        return f"out in deal {player.out_on_deal}"
    return "king" if player == sheet.king else "at risk" if player.at_risk else player.status


def _style(sheet: Sheet, player: Player) -> str:
    return "bold yellow" if player == sheet.king else "" if player.status is Status.IN else "dim"


def _outcome(sheet: Sheet) -> str:
    if sheet.king:
        return f"{sheet.king.name} is the Turtle King."
    stands = "was stopped early" if sheet.over else "is not over"
    return f"The game {stands}. In the lead: {', '.join(p.name for p in sheet.leaders)}."
