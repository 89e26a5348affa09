"""How many people, tables and heats a tournament has."""

from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.house_rules import HouseRules, Places

FEWEST_PEOPLE, MOST_PEOPLE = 6, 200
FIRST_CHOICE_FROM = 7  # With so many people, small tables are offered before one large.
FINALISTS = 4
HEATS = range(1, 5)
USUAL_RULES = HouseRules(limit=3, places=Places.LASTED)


class BadTournament(Refusal):
    code = "bad_tournament"
    text = translatable("A tournament takes %(fewest)s to %(most)s people.")


def check_people(people: int) -> None:
    if not FEWEST_PEOPLE <= people <= MOST_PEOPLE:
        raise BadTournament(fewest=FEWEST_PEOPLE, most=MOST_PEOPLE)


def check_heats(heats: int | None) -> None:
    if heats is not None and heats not in HEATS:
        raise BadTournament(translatable("A tournament has 1 to 4 heats."))


def usual_heats(people: int) -> int:
    return 3 if people > 64 else 2


def table_sizes(people: int) -> list[int]:
    """A quarter as many tables as people, with halves rounded up. The larger come first."""
    tables = max(2, (people + 2) // 4)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)
