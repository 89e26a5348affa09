"""What a user's own games add up to."""

import pytest

from tests.stored_games import HOST, history_of, started
from tests.stories import go_on, play
from turtleking import rules
from turtleking.clubs import clubs, people
from turtleking.people.person import person_id
from turtleking.rules.player_stats import player_stats


def won(king, loser):
    return play(f"{king} {loser}", limit=2, deals=f"{king}:turtle {loser}:showdown")


async def standings(db, *played):
    """After these games too."""
    for game in played:
        db.now.now += 1
        await started(db, game)
    return (await history_of(db)).standings


async def records(db, *played):
    return {tally.name: tally for _, tally in (await standings(db, *played)).ranked()}


async def merge(db, name, into):
    async def work(tx):
        club = await clubs.own(tx)
        both = [await people.get(tx, club, person_id(each)) for each in (name, into)]
        await people.merge(tx, club, *both)

    await db.run(work, HOST)


async def test_a_season_adds_up(db):
    season = won("Anna", "Bo"), won("ANNA", "Bo"), won("Bo", "Anna"), won("Anna", "Carl")
    found = await records(db, *season)
    anna = found["Anna"]
    assert list(found) == ["Anna", "Bo", "Carl"]
    assert (anna.crowns, anna.games, anna.average_place) == (3, 4, 1.25)
    assert (anna.sips_per_deal, anna.shouts_per_deal) == (5 / 8, 3 / 8)
    assert (anna.best_streak, anna.streak) == (2, 1)


async def test_head_to_head_counts_who_placed_higher(db):
    found = await standings(db, won("Anna", "Bo"), won("Anna", "Bo"), won("Bo", "Anna"))
    (bo,) = found.head_to_head(found.ranked()[0].tally.person)
    assert (bo.person.name, bo.games, bo.above, bo.below) == ("Bo", 3, 2, 1)


def test_sips_per_deal_counts_only_the_deals_that_a_player_was_in():
    story = "Bo:showdown Dea:join Anna:leave Bo:turtle Carl:turtle Anna:return Carl:turtle"
    game = play("Anna Bo Carl", limit=3, deals=story)
    dealt = {evening.player.name: evening.deals for evening in player_stats(game.sheet)}
    assert dealt == {"Anna": 2, "Bo": 2, "Carl": 4, "Dea": 3}


async def test_bots_copies_and_unfinished_or_empty_games_are_left_out(db):
    with_bot = rules.start(["Anna", "Bip"], rules.HouseRules(limit=1), {"Bip": "wise"})
    await started(db, won("Carl", "Dea"), copy=True)
    unfinished = play("Eva Finn", deals="Eva:turtle")
    empty = rules.play(play("Eva Finn"), rules.EndGame())
    found = await records(db, go_on(with_bot, "Anna:turtle"), unfinished, empty)
    assert [(name, record.crowns) for name, record in found.items()] == [("Anna", 0)]


async def test_a_game_stopped_early_gives_no_crown_and_ends_no_streak(db):
    stopped = rules.play(play("Anna Bo", deals="Anna:turtle"), rules.EndGame())
    anna = (await records(db, won("Anna", "Bo"), stopped, won("Anna", "Bo")))["Anna"]
    assert (anna.games, anna.crowns, anna.streak) == (3, 2, 2)


async def test_merges_chain_and_never_join_two_who_sat_at_one_table(db):
    await records(db, won("Åse", "Bo"), won("Aase", "Bo"), won("Ase", "Bo"))
    await merge(db, "Ase", into="Aase")
    await merge(db, "Aase", into="Åse")
    assert (await records(db))["Åse"].crowns == 3
    with pytest.raises(rules.Refusal, match="have played in the same game"):
        await merge(db, "Bo", into="Åse")
    assert (await records(db, won("Åse", "Aase"))).keys() == {"Åse", "Aase", "Bo"}
