"""A game as the rows of the app's own sheet file."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from turtleking.formats.sheets.export import terms
from turtleking.formats.sheets.export.terms import term
from turtleking.formats.sheets.files.writer import Value
from turtleking.rules import Sheet, StepKind
from turtleking.rules.house_rules import HOUSE_RULES

Guard = Callable[[str], str]


def top_rows(
    sheet: Sheet, date: datetime.date | None, group: str | None, language: str, guard: Guard
) -> Iterator[list[Value]]:
    """The mark and the settings. `guard` is applied to every text that a player wrote."""
    yield [terms.MARK, terms.VERSION]
    settings: dict[str, Any] = {"date": date and date.isoformat(), "group": group and guard(group)}
    for name, rule in HOUSE_RULES.items():
        value = getattr(sheet.rules, name)
        if name in terms.CHOICES:
            value = term(terms.CHOICES[name], value, language)
        settings[name] = guard(value) if value and not rule.choices else value
    for setting, value in settings.items():
        if value is not None:
            yield [term(terms.SETTINGS, setting, language), value]
    yield []


def sheet_rows(sheet: Sheet, language: str, guard: Guard) -> Iterator[list[Value]]:
    def row(label: str | int, values: dict[int, Value]) -> list[Value]:
        first = label if isinstance(label, int) else term(terms.ROWS, label, language)
        return [first, *(values.get(player.id, "") for player in sheet.players)]

    moves = defaultdict(list)
    for move in sheet.moves:
        mark: Value = sheet.player(move.player).start if move.kind is StepKind.JOIN else "x"
        moves[move.after_deal].append(row(move.kind, {move.player: mark}))

    yield row(StepKind.DEAL, {player.id: guard(player.name) for player in sheet.players})
    if any(player.bot for player in sheet.players):
        yield row(
            "bot", {p.id: term(terms.TEMPERS, p.bot, language) for p in sheet.players if p.bot}
        )
    yield from moves[0]
    for deal in sheet.deals:
        yield row(deal.number, {deal.player: deal.sips})
        yield from moves[deal.number]
    if sheet.over and not sheet.king:
        yield row(StepKind.END, {})
    yield row("total", {player.id: player.total for player in sheet.players})
