"""Turns a command into an event, or refuses it."""

from typing import assert_never

from turtleking.rules import commands, errors, events
from turtleking.rules.corrections import settle
from turtleking.rules.game import Game, check_table_size, evolve, first_names
from turtleking.rules.names import new_name
from turtleking.rules.steps import Drink, Outcome
from turtleking.rules.tally import after
from turtleking.rules.temper import temper


def play(game: Game, *wanted: commands.Command) -> Game:
    """The game after these commands."""
    for command in wanted:
        game = evolve(game, decide(game, command))
    return game


def decide(game: Game, command: commands.Command) -> events.Event:
    """The event that a command causes. Raises `Malformed` or `AgainstTheRules`."""
    draft, players = game._tally.draft, game._tally.players
    match command:
        case commands.RecordDeal(player, outcome):
            drink = _drink(game, player, outcome)
            if objection := game._tally.objection(Drink(*drink)):
                raise objection
            return events.DealRecorded(draft.deals + 1, *drink)
        case commands.CorrectDeal(number, player, outcome, strike):
            old, drink = draft.drink(number), _drink(game, player, outcome)
            corrected = events.DealCorrected(number, *drink, old.player, old.outcome)
            return settle(game, corrected, strike)
        case commands.InsertDeal(number, player, outcome, strike):
            if not 1 <= number <= draft.deals + 1:
                raise errors.UnknownDeal(deal=number)
            return settle(game, events.DealInserted(number, *_drink(game, player, outcome)), strike)
        case commands.DeleteDeal(number, strike):
            old = draft.drink(number)
            return settle(game, events.DealDeleted(number, old.player, old.outcome), strike)
        case commands.ChangeRules(changes, strike):
            rules = draft.rules.changed(changes)
            check_table_size(len(players), rules)
            return settle(game, events.RulesChanged(rules, draft.rules), strike)
        case commands.AddPlayer(name, start, bot):
            check_table_size(len(players) + 1, draft.rules)
            name = new_name(name, taken=(player.name for player in players))
            start = game.sheet.joining_total if start is None else start
            # Undone and struck joins count too, so that a late command cannot hit another player.
            unused_id = len(first_names(game)) + 1
            added = events.PlayerAdded(unused_id, name, start, bot and temper(bot))
            return _as_next_step(game, added)
        case commands.RenamePlayer(who, name):
            renamed = game.player(who)
            others = (player.name for player in players if player is not renamed)
            return events.PlayerRenamed(renamed.id, new_name(name, taken=others), renamed.name)
        case commands.WithdrawPlayer(who):
            return _as_next_step(game, events.PlayerWithdrew(game.player(who).id))
        case commands.ReinstatePlayer(who):
            return _as_next_step(game, events.PlayerReinstated(game.player(who).id))
        case commands.MovePlayer(who, seat):
            moved = game.player(who)
            if not 1 <= seat <= len(players):
                raise errors.UnknownSeat(most=len(players))
            return events.PlayerMoved(moved.id, seat)
        case commands.RemovePlayer(who, strike):
            return settle(game, events.PlayerRemoved(game.player(who).id), strike)
        case commands.EndGame():
            return _as_next_step(game, events.GameEnded())
        case commands.Undo():
            if not game.in_force:
                raise errors.NothingToUndo
            return events.Undone()
        case commands.Redo():
            if not game.undone:
                raise errors.NothingToRedo
            return events.Redone()
        case _:
            assert_never(command)


def _drink(game: Game, who: int | str, outcome: str) -> tuple[int, Outcome]:
    if outcome not in tuple(Outcome):
        raise errors.Malformed(errors.translatable("A deal ends in a turtle or a showdown."))
    return game.player(who).id, Outcome(outcome)


def _as_next_step(game: Game, change: events.Change) -> events.Change:
    for objection in after(game._tally, change).impossible.values():
        raise objection
    return change
