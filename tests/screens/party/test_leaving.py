"""What a guest's phone says about leaving."""

ENDS = "I’m leaving, and that ends the game"


async def test_it_warns_only_while_one_player_would_be_left(party):
    await party.started()
    await party.to_the_next_deal()
    assert "I’m leaving" in await party.sees("Bo")
    assert ENDS not in await party.sees("Bo")
    await party.post("Carl", "door", do="leave")
    assert ENDS in await party.sees("Bo")
    assert ENDS in await party.sees("Bo", "/menu")
    await party.join("Dea")
    assert ENDS not in await party.sees("Bo")


async def test_in_mid_deal_it_is_heard_and_can_be_taken_back(party):
    await party.started("Anna Bo")
    await party.to_the_next_deal()
    await party.post("Bo", "door", do="leave")
    heard = "You leave after this deal. That ends the game. I’m not leaving"
    assert heard in await party.sees("Bo")
    await party.do("Anna", "peek", player=1, card=0)
    await party.to_the_pour(0.1)
    assert heard in await party.sees("Bo")
    await party.post("Bo", "door", do="return")
    await party.shout("Anna", 0.2)
    await party.to_the_next_deal()
    assert await party.players() == ["Anna 1 in", "Bo 0 in"]
