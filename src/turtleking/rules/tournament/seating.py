"""Who sits at which table in a heat."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice, permutations
from random import Random

from turtleking.rules.tournament.sizes import table_sizes

Seating = tuple[tuple[int, ...], ...]
# How often two people have met, under both orders of the pair.
Meetings = Counter[tuple[int, int]]

_MOST_SWAPS_TRIED = 3000


def meetings(tables: Iterable[Sequence[int]]) -> Meetings:
    return Counter(pair for table in tables for pair in permutations(table, 2))


def by_lot(people: Collection[int], random: Random, with_phone: Collection[int] = ()) -> Seating:
    return _fixed(_with_a_phone_each(_filled(random.sample([*people], len(people))), with_phone))


def by_standings(
    crowns: Mapping[int, int], met: Meetings, random: Random, with_phone: Collection[int] = ()
) -> Seating:
    """`crowns` has the people in the order of the standings, so kings meet kings.

    Those with equally many crowns then swap seats, so that as few as possible meet again.
    """
    tables = _with_a_phone_each(_filled(list(crowns)), with_phone)
    table_of = {person: table for table in tables for person in table}
    equals = {count: [x for x in crowns if crowns[x] == count] for count in set(crowns.values())}

    def repeats(person: int, table: list[int], without: int) -> int:
        return sum(met[person, other] for other in table if other != without)

    def repeaters(people: Iterable[int]) -> set[int]:
        return {person for person in people if repeats(person, table_of[person], person)}

    def takes_last_phone(person: int, successor: int) -> bool:
        has_phone = [each for each in (*table_of[person], successor) if each in with_phone]
        return has_phone == [person]

    meeting_again = repeaters(crowns)
    for _ in range(_MOST_SWAPS_TRIED):
        if not meeting_again:
            break
        one = random.choice(sorted(meeting_again))
        other = random.choice(equals[crowns[one]])
        here, there = table_of[one], table_of[other]
        if here is there or takes_last_phone(one, other) or takes_last_phone(other, one):
            continue
        before = repeats(one, here, one) + repeats(other, there, other)
        # A swap that gains nothing is made too, since it may open the way for one that does.
        if repeats(one, there, other) + repeats(other, here, one) <= before:
            here[here.index(one)], there[there.index(other)] = other, one
            table_of[one], table_of[other] = there, here
            meeting_again = meeting_again - {*here, *there} | repeaters(here + there)
    return _fixed(tables)


def adjusted(
    seating: Seating, people: Collection[int], with_phone: Collection[int] = ()
) -> Seating:
    """For those who are here now. Few move, since the others are on their way to their tables."""
    seated, sizes = {person for table in seating for person in table}, table_sizes(len(people))
    if seated == set(people):
        return seating
    kept = [[person for person in table if person in people] for table in seating]
    tables = (kept + [[] for _ in sizes])[: len(sizes)]
    fullest_first = sorted(tables, key=len, reverse=True)
    for table, size in zip(fullest_first, sizes, strict=True):
        del table[size:]
    staying = {person for table in tables for person in table}
    moving = (person for person in people if person not in staying)
    for table, size in zip(fullest_first, sizes, strict=True):
        table += islice(moving, size - len(table))
    return _fixed(_with_a_phone_each(tables, with_phone))


def swapped(seating: Seating, one: int, other: int) -> Seating:
    successors = {one: other, other: one}
    return _fixed([successors.get(person, person) for person in table] for table in seating)


def _filled(people: list[int]) -> list[list[int]]:
    waiting = iter(people)
    return [list(islice(waiting, size)) for size in table_sizes(len(people))]


def _with_a_phone_each(tables: list[list[int]], with_phone: Collection[int]) -> list[list[int]]:
    """A table with no phone gets one from the nearest table that has two."""

    def phones(table: list[int]) -> list[int]:
        return [person for person in table if person in with_phone]

    for at, table in enumerate(tables):
        lenders = [(abs(other - at), -other) for other, x in enumerate(tables) if phones(x)[1:]]
        if lenders and not phones(table):
            lender = tables[-min(lenders)[1]]
            seat = lender.index(phones(lender)[-1])
            table[-1], lender[seat] = lender[seat], table[-1]
    return tables


def _fixed(tables: Iterable[list[int]]) -> Seating:
    return tuple(map(tuple, tables))
