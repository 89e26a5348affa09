"""Lines up the deals of two sheets. Only deals in the same gap can be the same deal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from itertools import groupby, product

from turtleking.games.merge.rows import Source, StepRow
from turtleking.games.merge.sides import Line, Side, Sides
from turtleking.rules.steps import Drink

# Whether the phone's deal goes before the server's, where neither sheet tells.
Order = Callable[[Line, Line], bool]
_Pair = tuple[Line | None, Line | None]

# One pair that is equal outweighs any number that were only typed alike.
_EQUAL, _TYPED_ALIKE = 10_000, 1


def typed_first(mine: Line, theirs: Line) -> bool:
    return (mine.at, repr(mine.step)) < (theirs.at, repr(theirs.step))


def deal_rows(sides: Sides, order: Order, apart: bool) -> list[StepRow]:
    """With `apart`, the keeper has said that none of the new deals is on both sheets."""
    mine, theirs = _deals(sides.mine), _deals(sides.theirs)
    on_both = SequenceMatcher(None, [x.id for x in mine], [x.id for x in theirs], autojunk=False)
    mine_is_later = (sides.mine.touched, repr(mine)) > (sides.theirs.touched, repr(theirs))
    rows: list[StepRow] = []
    for kind, a, a_end, b, b_end in on_both.get_opcodes():
        if kind == "equal":
            for own, other in zip(mine[a:a_end], theirs[b:b_end], strict=True):
                rows += _rows(own, other, mine_is_later)
        else:
            gap = _lined_up(mine[a:a_end], theirs[b:b_end], order, apart)
            new = [row for pair in gap for row in _rows(*pair, mine_is_later)]
            rows += new if _is_plain(gap) else [replace(row, in_doubt=True) for row in new]
    return _removed_once(rows if apart else _without_twins(rows))


def _deals(side: Side) -> list[Line]:
    return [line for line in side.lines if isinstance(line.step, Drink)]


def _lined_up(mine: list[Line], theirs: list[Line], order: Order, apart: bool) -> list[_Pair]:
    """One gap, with as many deals paired as can be.

    difflib would take the longest unbroken run first, which can leave a deal doubled on a sheet
    that has only missed some. So this finds the longest common subsequence.
    """

    def worth(a: int, b: int) -> int:
        likeness = _likeness(mine[a], theirs[b], apart)
        return likeness + best[a + 1][b + 1] if likeness else -1

    # best[a][b] is the most that can be made of mine[a:] and theirs[b:].
    best = [[0] * (len(theirs) + 1) for _ in range(len(mine) + 1)]
    for a, b in product(reversed(range(len(mine))), reversed(range(len(theirs)))):
        best[a][b] = max(worth(a, b), best[a + 1][b], best[a][b + 1])
    pairs: list[_Pair] = []
    a = b = 0
    while a < len(mine) and b < len(theirs):
        takes_mine = takes_theirs = True
        if worth(a, b) != best[a][b]:
            takes_mine = best[a + 1][b] > best[a][b + 1]
            if best[a + 1][b] == best[a][b + 1]:
                takes_mine = _is_unseen(mine[a], theirs[b]) and order(mine[a], theirs[b])
            takes_theirs = not takes_mine
        pairs.append((mine[a] if takes_mine else None, theirs[b] if takes_theirs else None))
        a, b = a + takes_mine, b + takes_theirs
    return [*pairs, *((line, None) for line in mine[a:]), *((None, line) for line in theirs[b:])]


def _likeness(mine: Line, theirs: Line, apart: bool) -> int:
    """A common deal is in a gap if one keeper has removed it, who may then have typed it again."""
    if mine.is_common and theirs.is_common:
        return 0
    if not (mine.is_common or theirs.is_common) and (apart or not _is_unseen(mine, theirs)):
        return 0
    if mine.turned and theirs.turned and mine.turned != theirs.turned:
        return 0
    if mine.step == theirs.step:
        return _EQUAL
    return _TYPED_ALIKE if {mine.step, mine.original} & {theirs.step, theirs.original} else 0


def _is_unseen(mine: Line, theirs: Line) -> bool:
    return theirs.version > mine.seen


def _is_plain(gap: Sequence[_Pair]) -> bool:
    """Whether one side's new deals are the start of the other's."""
    mine = [(at, line) for at, (line, _) in enumerate(gap) if line and not line.is_common]
    theirs = [(at, line) for at, (_, line) in enumerate(gap) if line and not line.is_common]
    # A deal that was removed and typed again may be the old one, or the other keeper's new one.
    is_retyped = any(x.is_common and not x.is_corrected for a, b in gap if a and b for x in (a, b))
    if is_retyped and mine and theirs:
        return False
    return all(
        all(gap[min(a, b)]) or not _is_unseen(own, other)
        for (a, own), (b, other) in product(mine, theirs)
    )


def _rows(mine: Line | None, theirs: Line | None, mine_is_later: bool) -> Iterator[StepRow]:
    row = partial(StepRow, mine=mine, theirs=theirs)
    if not (mine and theirs):
        line = mine or theirs
        assert line
        # If it is common, the other keeper has removed it. That holds, unless it was corrected.
        source = Source.MINE if mine else Source.THEIRS
        ticked = not line.is_common or line.is_corrected
        yield row(line=line, source=source, ticked=ticked, in_doubt=ticked and line.is_common)
    elif mine.step == theirs.step:
        is_new = mine.id != theirs.id and not (mine.is_common or theirs.is_common)
        line = replace(theirs, turned=theirs.turned or mine.turned)
        yield row(line=line, source=Source.BOTH if is_new else Source.COMMON)
        if is_new:
            yield StepRow(line=replace(mine, turned=None), source=Source.AGAIN, ticked=False)
    else:
        # A correction holds over what it corrected. Of two corrections, the later is proposed.
        mine_holds, theirs_holds = theirs.step == mine.original, mine.step == theirs.original
        in_doubt = mine_holds == theirs_holds
        choices = [(mine, Source.MINE), (theirs, Source.THEIRS)]
        if not (mine_is_later if in_doubt else mine_holds):
            choices.reverse()
        for ticked, (line, source) in zip((True, False), choices, strict=True):
            yield row(line=line, source=source, ticked=ticked, in_doubt=in_doubt)


def _without_twins(rows: list[StepRow]) -> list[StepRow]:
    """A deal put in just before its like, and one put in just after it, may be the same deal."""
    rows = rows.copy()
    ticked = [at for at, row in enumerate(rows) if row.ticked]
    for _, alike in groupby(ticked, lambda at: rows[at].line.step):
        new = [at for at in alike if not rows[at].line.is_common]
        mine, theirs = [x for x in new if not rows[x].theirs], [x for x in new if not rows[x].mine]
        for own, other in zip(mine, reversed(theirs), strict=False):
            if _likeness(rows[own].line, rows[other].line, apart=False):
                rows[own] = replace(rows[own], ticked=False, in_doubt=True)
    return rows


def _removed_once(rows: list[StepRow]) -> list[StepRow]:
    """Two keepers who each remove another copy of a doubled deal may mean to leave one."""
    rows, removed = rows.copy(), list[int]()
    for at, row in enumerate(rows):
        alike = [x for x in removed if rows[x].line.step == row.line.step]
        if row.ticked:
            removed = alike
        elif row.line.is_common and not (row.mine and row.theirs):
            if twins := [x for x in alike if rows[x].source is not row.source]:
                removed.remove(twins[0])
                rows[twins[0]] = replace(rows[twins[0]], ticked=True, in_doubt=True)
            else:
                removed.append(at)
    return rows
