import pytest

from tests.party import REAL_CARDS
from turtleking.tournaments.stored_tournament import Stage


@pytest.mark.parametrize("agreed", [{}, REAL_CARDS])
async def test_nine_people_play_two_heats_and_a_final(room, agreed):
    await room.started(9, **agreed)
    stored = await room.to_the_end(champion="Bo")
    sizes = [[len(table.entrants) for table in each.tables] for each in stored.row.rounds]
    assert sizes == [[5, 4], [5, 4], [4]]
    assert (stored.stage, stored.champion.name) == (Stage.OVER, "Bo")
    assert stored.row.name in await room.sees("Bo")
