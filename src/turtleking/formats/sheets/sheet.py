"""Plays a game's entries by the rules, and checks what they say of totals and of who is out."""

from collections.abc import Iterator
from itertools import count

from turtleking.formats.sheets import faults, marks
from turtleking.formats.sheets.deals import Deals
from turtleking.formats.sheets.entries import Entries, Entry, Topic, about, by_player, names_of
from turtleking.formats.sheets.faults import BadSheet, Guess, because
from turtleking.rules import Game, HouseRules, Outcome, Refusal, Status, Temper, errors, events
from turtleking.rules.draft import Draft
from turtleking.rules.errors import translatable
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


def sheet_of(deals: Deals, rules: HouseRules, doubts: list[BadSheet]) -> Game:
    """Raises the first fault."""
    faults.raise_first(deals.faults)
    doubts += faults.left_out(deals.repeated)
    players = _present(_players(deals, doubts), deals, doubts)
    game = _played(players, deals.steps, about(deals.entries, Topic.BOT), rules)
    last_deal = {step.player: step.deal for step in deals.steps}
    for entry in about(deals.entries, Topic.NUMBER):
        if marks.plain(entry.value) in marks.OUT_WORDS:
            is_in = game.player(entry.player).status is Status.IN
            if is_in or last_deal[entry.player] > entry.deal:
                raise BadSheet(_NOT_OUT, entry.cell, limit=rules.limit)
    for entry in about(deals.entries, Topic.TOTAL):  # A formula may never have been worked out.
        if entry.number != deals.totals[entry.player] and not entry.value.startswith("="):
            raise BadSheet(_WRONG_TOTAL, entry.cell, total=deals.totals[entry.player])
    if not game.sheet.over:
        doubts += _without_sips(game, players, deals.entries)
    for entry in about(deals.entries, Topic.WINNER):
        if not (king := game.sheet.king):
            doubts.append(BadSheet(_NO_KING, entry.cell))
        elif marks.mentions(entry.cell.label, [x.cell.label for x in players]) != [king.name]:
            doubts.append(BadSheet(_OTHER_KING, entry.cell, king=king.name))
    return game


def _players(deals: Deals, doubts: list[BadSheet]) -> Entries:
    """Those who are listed before the deals, and those whom a log names on the way."""
    named = about(deals.entries, Topic.NAME)
    logged = [first for first, *_ in by_player(named).values() if first.deal]
    if listed := [entry for entry in named if not entry.deal]:
        doubts += [BadSheet(faults.NOT_LISTED, entry.cell) for entry in logged]
        return listed + logged
    if kings := about(deals.entries, Topic.WINNER):  # A king who never drank is in no row.
        is_logged = marks.mentions(kings[0].cell.label, [entry.cell.label for entry in logged])
        return logged if is_logged else [*logged, kings[0]]
    if len(named) == len({entry.deal for entry in named}):
        doubts.append(Guess(_ONLY_DRINKERS, named[0].cell))
        if len(logged) < 2 or all(map(deals.is_out, logged)):
            raise because(doubts[-1], named[-1].cell)
    return logged


def _present(players: Entries, deals: Deals, doubts: list[BadSheet]) -> Entries:
    """Players with only dashes were absent, unless the others use them too or they won."""
    active, end = by_player(deals.steps), deals.steps[-1].deal if deals.steps else 0
    numbers = [entry for entry in about(deals.entries, Topic.NUMBER) if entry.deal <= end]
    texts = {who: {marks.plain(x.value) for x in each} for who, each in by_player(numbers).items()}
    usual = {text for who in active for text in texts.get(who, ())}
    idle = texts.keys() - active.keys()
    away = {who for who in idle if texts[who] - usual and all(map(marks.is_absent, texts[who]))}
    present = [player for player in players if player.player not in away]
    if len(present) < 2 or all(map(deals.is_out, present)):
        return players
    absent = (player for player in players if player.player in away)
    doubts += [Guess(_ABSENT, player.cell, mark=min(texts[player.player])) for player in absent]
    return present


def _without_sips(game: Game, players: Entries, entries: Entries) -> list[Guess]:
    """In a game with no king, they may be no players. Where names run down, any word can be one."""
    still_in = game.sheet.still_in
    said = by_player(entry for entry in entries if entry.value or entry.topic is Topic.NAME)
    dry = [x for x in players if (player := game.player(x.player)) in still_in and not player.total]
    if len(dry) + 1 == len(still_in) < len(players):
        return [Guess(_NO_SIPS, player.cell) for player in dry]
    rows = [player.cell.row for player in players]
    strays = (x for x in dry if rows.count(x.cell.row) == 1 and said[x.player] == [x])
    return [Guess(_STRAY, player.cell) for player in strays]


def _played(players: Entries, steps: Entries, bots: Entries, rules: HouseRules) -> Game:
    names, tempers = names_of(players, rules), {bot.player: Temper(bot.value) for bot in bots}
    joiners = [step.player for step in about(steps, Topic.JOIN)]
    founders = [player for player in names if player not in joiners]
    # A game begins with two players. If the sheet has fewer founders, the rest were removed.
    unused = (name for number in count(1) if (name := f"?{number}") not in names)
    removed = [next(unused) for _ in range(2 - len(founders))]
    founders += removed
    ids = {player: number for number, player in enumerate(founders + joiners, 1)}
    began = tuple(tempers.get(player) for player in founders)
    seated = tuple(names.get(player, player) for player in founders)
    start = events.GameStarted(seated, rules, began if any(began) else ())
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
    if impossible := Tally(Draft(start, log)).impossible:
        raise _impossible(steps[min(impossible)], impossible[min(impossible)])
    return Game(start, tuple(log), tuple(log))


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
