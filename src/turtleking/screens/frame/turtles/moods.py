"""A turtle's mood shows how its player stands."""

from turtleking.rules import Outcome, Player, Sheet, Status


def mood(sheet: Sheet, player: Player) -> str:
    if sheet.king and sheet.king.id == player.id:
        return "crowned"
    if player.status is Status.OUT:
        return "out"
    last = sheet.deals[-1] if sheet.deals and not sheet.over else None
    if last and last.player == player.id and last.outcome is Outcome.TURTLE:
        return "hiding"
    return "worried" if player.at_risk else "calm"
