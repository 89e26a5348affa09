"""Plays a game's entries by the rules, and checks what they say of totals and of who is out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.deals import Deals
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.faults import (
    NOT_LISTED,
    BadSheet,
    because,
    guess,
    left_out,
    raise_first,
    refused_at,
)
from turtleking.formats.sheets.marks import is_absent
from turtleking.rules import Game, HouseRules, Outcome, Refusal, Status, Temper, errors, events
from turtleking.rules.draft import Draft
from turtleking.rules.errors import translatable
from turtleking.rules.game import check_table_size
from turtleking.rules.names import new_name
from turtleking.rules.tally import Tally

_ABSENT = translatable("%(name)s has only “%(mark)s”, and was taken to be absent.")
_ONLY_DRINKERS = translatable(
    "The log names only those who drank. If others played, list everyone in a row above it, "
    "as in “Players: Anna, Bo”."
)
_NO_SIPS = translatable("%(name)s has no sips. If they were absent, the game has a king.")
_STRAY = translatable("Nothing is written about “%(name)s”, who was counted as a player.")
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
    raise_first(deals.faults)
    doubts += left_out(deals.repeated)
    players = _present(
        _players(entries, deals, rules.limit, doubts), entries, deals, rules.limit, doubts
    )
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
    doubts += _about_those_with_no_sips(game, players, entries)
    for entry in about(entries, Topic.WINNER):
        if not (king := game.sheet.king):
            doubts.append(BadSheet(_NO_KING, entry.cell))
        elif marks.mentions(entry.cell.label, [x.cell.label for x in players]) != [king.name]:
            doubts.append(BadSheet(_OTHER_KING, entry.cell, king=king.name))
    return game


def _players(entries: list[Entry], deals: Deals, limit: int, doubts: list[BadSheet]) -> list[Entry]:
    """Those who are named before the deals, and those whom a log names on the way."""
    named, kings = about(entries, Topic.NAME), about(entries, Topic.WINNER)
    players = [entry for entry in named if not entry.deal]
    known, is_listed = {player.player for player in players}, bool(players)
    for entry in (x for x in named if x.player not in known):
        doubts += [BadSheet(NOT_LISTED, entry.cell)] if is_listed else []
        players.append(entry)
        known.add(entry.player)
    if not (kings or is_listed) and len(named) == len({entry.deal for entry in named}):
        doubts.append(guess(_ONLY_DRINKERS, named[0].cell))
        if not players[1:] or all(deals.totals[player.player] >= limit for player in players):
            raise because(doubts[-1], named[-1].cell)
    for king in () if is_listed else kings:  # A king who never drank is in no row of a log.
        if not marks.mentions(king.cell.label, [player.cell.label for player in players]):
            players.append(king)
    return players


def _about_those_with_no_sips(
    game: Game, players: list[Entry], entries: list[Entry]
) -> Iterator[BadSheet]:
    """In a game with no king, they may be no players. Where names run down, any word can be one."""
    idle = [player for player in game.sheet.still_in if not (player.total or game.sheet.over)]
    dry = [x for x in players if game.player(x.player) in idle]
    mentions = Counter(x.player for x in entries if x.value or x.topic is Topic.NAME)
    rows = [player.cell.row for player in players]
    for player in dry:
        if len(game.sheet.still_in) == len(dry) + 1 < len(players):
            yield guess(_NO_SIPS, player.cell)
        elif mentions[player.player] == 1 and rows.count(player.cell.row) == 1:
            yield guess(_STRAY, player.cell)


def _present(
    players: list[Entry], entries: list[Entry], deals: Deals, limit: int, doubts: list[BadSheet]
) -> list[Entry]:
    """Players with only dashes were absent, unless the others use them too or they won."""
    totals, texts = deals.totals, defaultdict[str, set[str]](set)
    for entry in about(entries, Topic.NUMBER):
        if deals.steps and entry.deal <= deals.steps[-1].deal:
            texts[entry.player].add(marks.plain(entry.value))
    usual = {text for player in +totals for text in texts[player]}
    away = [x for x in players if texts[x.player] - usual and all(map(is_absent, texts[x.player]))]
    away = [x for x in away if all(step.player != x.player for step in deals.steps)]
    present = [player for player in players if player not in away]
    if len(present) < 2 or all(totals[player.player] >= limit for player in present):
        return players
    doubts += [guess(_ABSENT, player.cell, mark=min(texts[player.player])) for player in away]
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
