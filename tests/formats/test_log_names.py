from turtleking.formats.log import EVENT_TYPES

STORED = """
    game_started deal_recorded deal_corrected deal_inserted deal_deleted rules_changed
    player_added player_renamed player_withdrew player_reinstated player_moved player_removed
    game_ended undone redone
"""


def test_no_event_that_has_been_stored_gets_another_name():
    assert set(STORED.split()) <= EVENT_TYPES.keys()
