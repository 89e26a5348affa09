"""What a table's rows, columns and numbers are: as answered, or else the best guess."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import NUMBERS_IN, Answers, Numbers, Role, Rows
from turtleking.formats.sheets.detect.shape import Column, Row, Shape
from turtleking.formats.sheets.detect.tables import Table
from turtleking.formats.sheets.detect.words import PLACE, TIMESTAMP, role_of
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.files.formula_guard import unguarded
from turtleking.formats.sheets.files.grid import Cell, column_name
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.record import deal_in

_ONLY_ONE = {Role.DATE, Role.DEAL, Role.GAME, Role.SIPS, Role.OUTCOME, Role.WINNER, Role.LIMIT}
_ONLY_IN_LISTS = {Role.WHO, Role.SIPS, Role.OUTCOME, Role.PLAYERS}


def shape_of(table: Table, answers: Answers) -> Shape:
    grid = table.cells()
    is_turned = _is_turned(table, grid, answers)
    grid = [*map(list, zip(*grid, strict=True))] if is_turned else grid
    labels = [_name(head.text) for head in grid[0]]
    heads, *lines = (
        [Cell(x.row, x.column, label, x.text) for x, label in zip(row, labels, strict=True)]
        for row in grid
    )
    shape = Shape(list(_columns(heads, lines, is_turned, answers)), [*lines], is_turned)
    fitting = NUMBERS_IN[answers.rows or Rows.PLAYER]
    shape.is_answered = answers.numbers in fitting
    shape.numbers = next(x for x in (answers.numbers, *_likeliest(shape)) if x and x in fitting)
    return shape


def _name(head: str) -> str:
    """A form heads the answers to one question as in "Sips [Anna]"."""
    return unguarded(re.sub(r".+ \[(.+)\]$", r"\1", head[:200].strip(marks.UNSEEN))).strip()


def _is_turned(table: Table, grid: Sequence[Row], answers: Answers) -> bool:
    """A row for each player, with the deals or the games along it."""
    corner, *heads = (cell.text for cell in grid[0])
    names = [marks.plain(row[0].text) for row in grid[1:] if marks.kind(row[0].text) is Kind.WORD]
    has_names = len(set(names)) == len(grid) - 1
    if answers.rows:
        is_long = Role.WHO in answers.columns.values() or not has_names
        return answers.rows is Rows.PLAYER and (table.across or not is_long)
    is_numbered = sum(bool(re.search("[0-9]|^$", head)) for head in heads) * 2 > len(heads)
    is_corner = not corner or role_of(corner) in (Role.WHO, Role.PLAYERS)
    return table.across or (is_corner and is_numbered and has_names and len(names) > 1)


def _columns(
    heads: Row, lines: Sequence[Row], is_turned: bool, answers: Answers
) -> Iterator[Column]:
    texts = [[row[at].text for row in lines if row[at].text] for at in range(len(heads))]
    roles = [_role(head.label, texts[at], is_first=at == 0) for at, head in enumerate(heads)]
    if is_turned and roles[0] not in (Role.DEAL, Role.DATE):
        is_games = all(role_of(text.rstrip("0123456789 ")) is Role.GAME for text in texts[0][:1])
        roles[0] = Role.GAME if is_games else Role.IGNORE
    if Role.WHO in roles:  # Beside a column of names, one of Turtles is no player.
        roles = [
            Role.IGNORE if x is Role.PLAYER and marks.outcome(head.text) else x
            for x, head in zip(roles, heads, strict=True)
        ]
    has_players = roles.count(Role.PLAYER) > 1
    roles = roles if has_players else _in_a_list(roles, heads, texts)
    given = {marks.plain(key): role for key, role in answers.columns.items()}
    taken = _ONLY_ONE.intersection(given.values()) | (_ONLY_IN_LISTS if has_players else set())
    for head, role in zip(heads, roles, strict=True):
        place = str(head.row + 1) if is_turned else column_name(head.column)
        answer = given.get(marks.plain(head.text[:40])) or given.get(place.lower())
        # A form's own timestamp may be from the morning after.
        is_spare = role in taken or (roles.count(Role.DATE) > 1 and TIMESTAMP.match(head.text))
        role = answer or (Role.IGNORE if is_spare else role)
        taken |= _ONLY_ONE & {role}
        yield Column(head, head.text[:40] or place, role, is_answered=bool(answer))


def _role(head: str, texts: Sequence[str], is_first: bool) -> Role:
    kinds, headed = Counter(map(marks.kind, texts)), role_of(head)
    if kinds[Kind.DATE] > (0 if headed or is_first else 1) + kinds[Kind.COUNT]:
        return Role.DATE
    if headed in (Role.DEAL, Role.GAME, Role.LIMIT, Role.IGNORE):
        return headed
    numbers = [number for text in texts[:6] if (number := marks.deal_number(text)) is not None]
    is_corner = not head or (headed in (Role.WHO, Role.PLAYERS) and head.isalpha())
    if is_first and (numbers[:4] == [1, 2, 3, 4] or (is_corner and numbers[:1] == [1])):
        return Role.DEAL
    words = [
        x for x in texts if marks.kind(x) is Kind.WORD and not marks.CROWN.match(marks.plain(x))
    ]
    # One short word among the sips is a slip, and is refused where it stands.
    if len(words) > kinds[Kind.COUNT] and (headed or words[1:] or len(words[0]) > 15):
        if sum(bool(marks.outcome(word)) for word in words) * 2 > len(words):
            return Role.OUTCOME
        names_drinker = marks.outcome(head) and headed is not Role.WINNER
        return Role.WHO if names_drinker else headed or Role.IGNORE
    if headed is Role.SIPS or (headed is Role.WINNER and 2 not in map(marks.count, texts)):
        return headed
    return Role.PLAYER if head and marks.kind(head) is not Kind.DATE else Role.IGNORE


def _in_a_list(roles: list[Role], heads: Row, texts: Sequence[Sequence[str]]) -> list[Role]:
    """With no columns of players, the names are in the cells. The headings may not say where."""
    roles = list(roles)
    for at, (head, cells) in enumerate(zip(heads, texts, strict=True)):
        is_unknown = cells and roles[at] in (Role.PLAYER, Role.IGNORE) and not role_of(head.text)
        if is_unknown and Role.WINNER in roles and all("," in text for text in cells):
            roles[at] = Role.PLAYERS
        elif is_unknown and all(marks.kind(text) is Kind.WORD for text in cells):
            roles[at] = Role.IGNORE if {Role.WHO, Role.WINNER} & {*roles} else Role.WHO
        elif is_unknown and Role.WHO in roles and all(marks.count(x) in (1, 2) for x in cells):
            roles[at] = Role.IGNORE if Role.SIPS in roles else Role.SIPS
        elif Role.WHO in roles and PLACE.fullmatch(marks.keyword(head.text)):
            roles[at] = Role.WINNER
    is_list = {Role.WHO, Role.WINNER} & {*roles}
    return [Role.IGNORE if is_list and role is Role.PLAYER else role for role in roles]


def _likeliest(shape: Shape) -> Iterator[Numbers]:
    """The last two are there for an answer that rules out the others."""
    games = [
        [x for x in game if not (shape.is_total(x) or shape.is_remark(x))] for game in shape.games
    ]
    rows = [row for game in games for row in game]
    if shape.has(Role.WHO) and not shape.has(Role.PLAYER):
        sips = [marks.count(x.text) or 0 for row in rows for x in shape.cells(row, Role.SIPS)]
        are_totals = sum(each > 2 for each in sips) * 3 > len(sips)
        has_only_winner = shape.has(Role.WINNER) and not shape.has(Role.SIPS, Role.OUTCOME)
        yield Numbers.FINAL if are_totals or has_only_winner else Numbers.SIPS
    counts = [
        [n for x in shape.cells(row, Role.PLAYER) if (n := marks.count(x.text))] for row in rows
    ]
    are_totals = sum(len(each) > 1 and max(each) > 2 for each in counts) * 2 > len(rows)
    misfits, slips = _misfits(shape, games, running=False), len(rows) / (2 if are_totals else 8)
    if misfits and _misfits(shape, games, running=True) < min(misfits, slips):
        yield Numbers.RUNNING
    has_own_day = len(games) > 1 or shape.has(Role.DATE, Role.WINNER)
    is_a_game_a_row = has_own_day and len(games) * 2 >= len(rows)
    if are_totals and (len(rows) > 1 or is_a_game_a_row):
        yield Numbers.FINAL
    has_showdowns = any(2 in each for each in counts)
    if not shape.has(Role.PLAYER) or (is_a_game_a_row and not has_showdowns):
        yield Numbers.CROSSES
    yield Numbers.SIPS
    yield Numbers.FINAL if any(each[1:] for each in counts) else Numbers.CROSSES


def _misfits(shape: Shape, games: Sequence[Sequence[Row]], running: bool) -> int:
    """How many rows cannot be deals."""
    misfits = sum(map(len, games))
    for game in games:
        so_far = [0] * len(shape.heads(Role.PLAYER)) if running else []
        for cells in (shape.cells(row, Role.PLAYER) for row in game):
            with suppress(BadSheet):
                misfits -= bool(deal_in(cells, so_far)) or not any(so_far)
            so_far = [marks.count(x.text) or old for x, old in zip(cells, so_far, strict=False)]
    return misfits
