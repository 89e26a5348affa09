"""Plays a game's entries by the rules, and checks what they say of totals and of who is out."""

from collections.abc import Iterator
from itertools import count

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.deals import Deals
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.faults import NOT_LISTED, BadSheet, because, refused_at
from turtleking.rules import Game, HouseRules, Outcome, Refusal, Status, Temper, errors, events
from turtleking.rules.draft import Draft
from turtleking.rules.errors import translatable
from turtleking.rules.game import check_table_size
from turtleking.rules.names import new_name
from turtleking.rules.tally import Tally

_ABSENT = translatable("%(name)s has only “%(mark)s”, and was taken to be absent.")
_OTHER_KING = translatable("The sheet says that “%(name)s” won, but by the sips %(king)s is king.")
_NO_KING = translatable("The sheet says that “%(name)s” won, but by the sips the game is not over.")
_ALREADY_OUT = translatable(
    "Row %(row)s, column %(column)s: %(name)s already went out in deal %(deal)s."
)
_AFTER_THE_END = translatable(
    "Row %(row)s, column %(column)s: %(name)s plays on after the game is over."
)
_NOT_OUT = translatable(
    "Row %(row)s, column %(column)s: %(name)s is marked as out, "
    "but is below the limit of %(limit)s."
)
_WRONG_TOTAL = translatable(
    "Row %(row)s, column %(column)s: the total of %(name)s says “%(text)s”, "
    "but the sips add up to %(total)s."
)


def sheet_of(
    entries: list[Entry], rules: HouseRules, is_running: bool, doubts: list[BadSheet]
) -> Game:
    """Raises the first fault."""
    deals = Deals(entries, rules.limit, is_running)
    if deals.faults:
        deals.faults[0].count = len(deals.faults)
        raise deals.faults[0]
    players = _present(_players(entries, doubts), entries, deals, rules.limit, doubts)
    game = _played(players, deals.steps, about(entries, Topic.BOT), rules)
    last_deal = {step.player: step.deal for step in deals.steps}
    for entry in about(entries, Topic.NUMBER):
        if marks.plain(entry.value) in marks.OUT_WORDS:
            is_in = game.player(entry.player).status is Status.IN
            if is_in or last_deal[entry.player] > entry.deal:
                raise BadSheet(_NOT_OUT, entry.cell, limit=rules.limit)
    for entry in about(entries, Topic.TOTAL):  # A formula may never have been worked out.
        if entry.number != deals.totals[entry.player] and not entry.value.startswith("="):
            raise BadSheet(_WRONG_TOTAL, entry.cell, total=deals.totals[entry.player])
    for entry in about(entries, Topic.WINNER):
        if not (king := game.sheet.king):
            doubts.append(BadSheet(_NO_KING, entry.cell))
        elif marks.mentions(entry.cell.label, [x.cell.label for x in players]) != [king.name]:
            doubts.append(BadSheet(_OTHER_KING, entry.cell, king=king.name))
    return game


def _players(entries: list[Entry], doubts: list[BadSheet]) -> list[Entry]:
    """Those who are named before the deals, and those whom a log names on the way."""
    listed = [x for x in about(entries, Topic.NAME) if not x.deal]
    players = listed.copy()
    for entry in about(entries, Topic.NAME):
        if all(entry.player != player.player for player in players):
            players.append(entry)
            doubts += [BadSheet(NOT_LISTED, entry.cell)] if listed else []
    for king in () if listed else about(entries, Topic.WINNER):  # They may never have drunk.
        if not marks.mentions(king.cell.label, [player.cell.label for player in players]):
            players.append(king)
    return players


def _present(
    players: list[Entry], entries: list[Entry], deals: Deals, limit: int, doubts: list[BadSheet]
) -> list[Entry]:
    """Players with only dashes were absent, unless the others use them too or they won."""
    totals = +deals.totals
    if not 2 <= len(totals) < len(players) or min(totals.values()) >= limit:
        return players
    numbers = [x for x in about(entries, Topic.NUMBER) if x.deal <= deals.steps[-1].deal]
    usual, present = {marks.plain(x.value) for x in numbers if totals[x.player]}, []
    for player in players:
        texts = {marks.plain(x.value) for x in numbers if x.player == player.player}
        if texts - usual and all(map(marks.ABSENT.fullmatch, texts)):
            doubts.append(BadSheet(_ABSENT, player.cell, mark=min(texts)))
        else:
            present.append(player)
    return present


def _played(players: list[Entry], steps: list[Entry], bots: list[Entry], rules: HouseRules) -> Game:
    names, tempers = _names(players, rules), {bot.player: Temper(bot.value) for bot in bots}
    joiners = [step.player for step in about(steps, Topic.JOIN)]
    founders = [player for player in names if player not in joiners]
    # A game begins with two players. If the sheet has fewer founders, the rest were removed.
    unused = (name for number in count(1) if (name := f"?{number}") not in names)
    removed = [next(unused) for _ in range(2 - len(founders))]
    founders += removed
    ids = {player: number for number, player in enumerate(founders + joiners, 1)}
    began = tuple(tempers.get(player) for player in founders)
    start = events.GameStarted(
        tuple(names.get(player, player) for player in founders), rules, began if any(began) else ()
    )
    log: list[events.Change] = []
    numbers = count(1)
    for step in steps:
        match step.topic:
            case Topic.NUMBER:
                outcome = Outcome.TURTLE if step.number == 1 else Outcome.SHOWDOWN
                log.append(events.DealRecorded(next(numbers), ids[step.player], outcome))
            case Topic.JOIN:
                who, total = step.player, step.number or 0
                log.append(events.PlayerAdded(ids[who], names[who], total, tempers.get(who)))
                log += [events.PlayerRemoved(ids[removed.pop()])] if removed else []
            case Topic.LEAVE:
                log.append(events.PlayerWithdrew(ids[step.player]))
            case Topic.RETURN:
                log.append(events.PlayerReinstated(ids[step.player]))
            case _:
                log.append(events.GameEnded())
    log += _moves([ids[player] for player in names])
    # Added up once. Playing it command by command would add it up once for each.
    for position, cause in Tally(Draft(start, log)).impossible.items():
        raise _impossible(steps[position], cause)
    return Game(start, tuple(log), tuple(log))


def _names(players: list[Entry], rules: HouseRules) -> dict[str, str]:
    names: dict[str, str] = {}
    with refused_at(players[0].cell):
        check_table_size(len(players), rules)
    for player in players:
        with refused_at(player.cell):
            names[player.player] = new_name(player.cell.label, taken=names.values())
    return names


def _moves(columns: list[int]) -> Iterator[events.PlayerMoved]:
    """Latecomers sit down last, unless their columns say otherwise."""
    seats = sorted(columns)
    for seat, player in enumerate(columns):
        if seats[seat] != player:
            seats.remove(player)
            seats.insert(seat, player)
            yield events.PlayerMoved(player, seat + 1)


def _impossible(step: Entry, cause: Refusal) -> BadSheet:
    if isinstance(cause, errors.PlayerIsOut):
        return BadSheet(_ALREADY_OUT, step.cell, deal=cause.values["deal"])
    if isinstance(cause, errors.GameIsOver) and step.topic is not Topic.END:
        return BadSheet(_AFTER_THE_END, step.cell)
    return because(cause, step.cell)
