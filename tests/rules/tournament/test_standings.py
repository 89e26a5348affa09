from collections import Counter
from random import Random

from tests.stories import play
from turtleking import rules
from turtleking.rules.ranking import Points
from turtleking.rules.tournament.final import finalists, leaders
from turtleking.rules.tournament.sizes import USUAL_RULES
from turtleking.rules.tournament.standings import Played, Standing, places, standings


def table(people, deals):
    return Played(people, play(" ".join(people), deals, limit=2, places="lasted").sheet)


HEAT = [table("ABC", "C:showdown A:turtle B:showdown"), table("DEF", "F:showdown E:showdown")]


def level(*ranks_and_sips):
    return [Standing(x, rank, Points(), sips) for x, (rank, sips) in enumerate(ranks_and_sips, 1)]


def test_crowns_come_first_and_then_the_share_beaten():
    found = [
        (x.person, x.rank, x.points.crowns, x.points.beaten) for x in standings("ABCDEFG", HEAT)
    ]
    assert found == [
        ("D", 1, 1, 1),
        ("A", 1, 1, 1),
        ("B", 3, 0, 0.5),
        ("E", 3, 0, 0.5),
        ("C", 5, 0, 0),
        ("F", 5, 0, 0),
        ("G", 5, 0, 0),
    ]


def test_a_table_whose_time_was_called_has_places_and_no_crown():
    stopped = rules.play(play("A B C", "C:turtle", limit=3), rules.EndGame()).sheet
    found = standings("ABC", [Played("ABC", stopped)])
    assert [(x.rank, x.points.crowns, x.points.beaten) for x in found] == [
        (1, 0, 0.75),
        (1, 0, 0.75),
        (3, 0, 0),
    ]


def test_moving_a_column_moves_no_result():
    moved = rules.play(play("A B C", "C:showdown B:showdown", limit=2), rules.MovePlayer("A", 3))
    assert standings("ABC", [Played("ABC", moved.sheet)])[0].person == "A"


def test_the_final_gives_the_first_four_places_and_the_standings_the_rest():
    final = table("DABE", "D:showdown A:showdown B:showdown")
    found = places(standings("ABCDEF", HEAT), final)
    assert list(found.items()) == [("E", 1), ("B", 2), ("A", 3), ("D", 4), ("C", 5), ("F", 5)]


def test_fewest_sips_part_those_who_are_level_for_the_last_seat():
    heats = level((1, 0), (2, 0), (3, 0), (4, 2), (4, 3))
    assert finalists(heats, (), USUAL_RULES, Random(1)) == ((1, 2, 3, 4), ())


def test_only_those_level_for_the_last_seats_cut_and_the_highest_cards_win():
    heats = level((1, 0), (1, 0), (3, 2), (3, 2), (3, 2), (3, 3))
    assert leaders(heats) == ([1, 2], [3, 4, 5])
    winners = Counter()
    for seed in range(300):
        seated, cut = finalists(heats, (), USUAL_RULES, Random(seed))
        ranks = {hand.player: [card.rank for card in hand.cards] for hand in cut}
        (loser,) = ranks.keys() - set(seated)
        assert (len(seated), set(ranks)) == (4, {3, 4, 5})
        assert all(ranks[person] > ranks[loser] for person in seated[2:])
        winners.update(seated[2:])
    assert all(170 < times < 230 for times in winners.values())


def test_a_cut_stands_when_someone_leaves():
    heats = level(*[(1, 0)] * 60)
    seated, cut = finalists(heats, (), USUAL_RULES, Random(1))
    assert finalists(heats, cut, USUAL_RULES, Random(2)) == (seated, cut)
    staying = [each for each in heats if each.person != seated[0]]
    assert set(seated[1:]) < set(finalists(staying, cut, USUAL_RULES, Random(2))[0])
