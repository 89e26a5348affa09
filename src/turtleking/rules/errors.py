"""Why something was refused. A refusal has a class and a code if a caller tells it from others."""

from typing import ClassVar


def translatable(text: str) -> str:
    """Mark a text for the catalogues. It is translated where it is shown."""
    return text


class Refusal(Exception):
    """Something was not done, and nothing was changed. `text` and `hints` tell a player why."""

    code: ClassVar[str] = "refused"
    text: str
    hints: tuple["Refusal", ...] = ()

    def __init__(self, text: str = "", /, **values: str | int) -> None:
        super().__init__()
        self.text, self.values = text or self.text, values

    def __str__(self) -> str:
        return " ".join(
            [self.text % self.values if self.values else self.text, *map(str, self.hints)]
        )


class Malformed(Refusal, ValueError):
    """The input would be wrong in any game."""

    code = "malformed"


class BadName(Malformed):
    code = "bad_name"


class BadHouseRule(Malformed):
    code = "bad_house_rule"


class AgainstTheRules(Refusal):
    """The input is well formed, but this game does not allow it now."""


class NameTaken(AgainstTheRules):
    code = "name_taken"
    text = translatable("Two players cannot both be called %(name)s.")


class TooFewPlayers(AgainstTheRules):
    code = "too_few_players"
    text = translatable("A game needs at least two players.")


class TooManyPlayers(AgainstTheRules):
    code = "too_many_players"
    text = translatable("With %(cards)s cards each, one deck is enough for %(most)s players.")


class UnknownPlayer(AgainstTheRules):
    code = "unknown_player"
    text = translatable("There is no player %(player)s in this game.")


class UnknownSeat(AgainstTheRules):
    code = "unknown_seat"
    text = translatable("The seats go from 1 to %(most)s.")


class UnknownDeal(AgainstTheRules):
    code = "unknown_deal"
    text = translatable("There is no deal %(deal)s on the sheet.")


class GameIsOver(AgainstTheRules):
    code = "game_over"
    text = translatable("The game is already over.")


class PlayerIsOut(AgainstTheRules):
    code = "player_out"
    text = translatable("%(name)s went out in deal %(deal)s.")


class PlayerHasLeft(AgainstTheRules):
    code = "player_left"
    text = translatable("%(name)s has left the game.")


class PlayerHasNotLeft(AgainstTheRules):
    code = "player_not_left"
    text = translatable("%(name)s has not left the game.")


class PlayerHasNotJoined(AgainstTheRules):
    code = "player_not_joined"
    text = translatable("%(name)s has not joined at that point.")


class StartOutOfRange(AgainstTheRules):
    code = "start_out_of_range"
    text = translatable("%(name)s must start on a total from 0 to %(most)s.")


class NothingToUndo(AgainstTheRules):
    code = "nothing_to_undo"
    text = translatable("There is nothing to undo.")


class NothingToRedo(AgainstTheRules):
    code = "nothing_to_redo"
    text = translatable("There is nothing to redo.")
