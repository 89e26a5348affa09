"""The question about a merge: the proposed sheet, with a tick for each row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from turtleking import rules
from turtleking.games.errors import StaleVersion
from turtleking.games.merge.proposal import Proposal
from turtleking.games.merge.rows import Row, SettingRow, Source
from turtleking.games.merge.sides import SettingKind
from turtleking.screens.request import Request, Response


class Listed(NamedTuple):
    """`at` is the row's index. A deal that both typed has a row `again`, which counts it twice."""

    at: int
    row: Row
    again: Row | None
    rules: rules.HouseRules


def page(
    request: Request, proposal: Proposal, skipped: rules.Refusal | None = None, **context: Any
) -> Response:
    listed, outcome = list(_listed(proposal)), proposal.outcome
    differ = (at for at, each in enumerate(listed) if each.row.source is not Source.COMMON)
    # The row before the first difference shows where on the sheet this is.
    first = max(0, next(differ, len(listed)) - 1)
    return request.game_page(
        "play/taps/conflict.html",
        proposal.theirs,
        StaleVersion(),
        proposal=proposal,
        earlier=listed[:first],
        listed=listed[first:],
        cause=outcome if isinstance(outcome, rules.Refusal) else skipped,
        names=proposal.target.names | proposal.theirs.names,
        **context,
    )


def is_apart(request: Request) -> bool:
    return request.text("choice") == "apart" or bool(request.text("apart"))


def ticked(request: Request) -> set[int] | None:
    """None if the form had no rows to tick, which is a yes to the proposal as it was."""
    if not request.text("has_rows"):
        return None
    return {int(at) for at in request.texts("row") if re.fullmatch("[0-9]{1,9}", at)}


def _listed(proposal: Proposal) -> Iterator[Listed]:
    rows, agreed = proposal.rows, proposal.target.rules
    for at, (row, following) in enumerate(zip(rows, [*rows[1:], None], strict=False)):
        if isinstance(row, SettingRow) and row.setting.kind is SettingKind.RULE:
            yield Listed(at, row, None, replace(agreed, **{row.setting.of: row.value}))
        elif row.source is not Source.AGAIN:
            again = following if following and following.source is Source.AGAIN else None
            yield Listed(at, row, again, agreed)
