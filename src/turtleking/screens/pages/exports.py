"""Games on their way out: spreadsheets, paper, another app, and the backup."""

from datetime import UTC, datetime

from turtleking.formats.backup import write_backup
from turtleking.formats.bg_stats import bg_stats_link
from turtleking.formats.sheets import write_csv, write_xlsx
from turtleking.games.exporting import backup_of
from turtleking.screens.messages import Response
from turtleking.screens.visit import Visit, download


async def choices(visit: Visit, game_id: str) -> Response:
    table = await visit.games.table(game_id)
    link = bg_stats_link(table.game.sheet, table.id, table.began, table.touched)
    return visit.game_page("export", table, bg_stats=link)


async def spreadsheet(visit: Visit, game_id: str, kind: str) -> Response:
    table, write = await visit.games.table(game_id), write_csv if kind == "csv" else write_xlsx
    content = write(table.game, table.day, table.state.label.group, visit.request.language)
    return download(str(table.day), kind, content)


async def backup(visit: Visit) -> Response:
    today = datetime.fromtimestamp(visit.games.now(), UTC).date()
    content = write_backup(await backup_of(visit.games, visit.key))
    return download(f"backup-{today}", "json", content)


async def blank(visit: Visit) -> Response:
    return visit.page("blank")
