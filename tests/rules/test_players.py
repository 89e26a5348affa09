import pytest

from tests.stories import go_on, places, play
from turtleking import rules
from turtleking.rules import AddPlayer, ChangeRules, DeleteDeal, RenamePlayer, Undo, errors


def test_a_late_joiner_starts_on_the_highest_total_still_in():
    game = play("Anna Bo Carl", limit=3, deals="Bo:showdown Bo:showdown Anna:turtle Dea:join")
    dea = game.player("Dea")
    assert (dea.start, dea.total, dea.joined_after_deal) == (1, 1, 3)


def test_corrections_leave_a_joiners_start_as_it_was():
    game = rules.play(play("Anna Bo", "Bo:showdown Dea:join"), DeleteDeal(1))
    assert game.player("Dea").total == 2


@pytest.mark.parametrize("start", [-1, 6])
def test_a_start_lies_below_the_limit(start):
    with pytest.raises(errors.StartOutOfRange):
        rules.play(play("Anna Bo"), AddPlayer("Dea", start))


def test_an_id_is_never_used_again():
    game = rules.play(play("Anna Bo"), AddPlayer("Carl"), Undo(), AddPlayer("Carl"))
    assert game.player("Carl").id == 4


def test_leavers_place_last_and_the_later_one_first():
    game = play("Anna Bo Carl Dea", limit=2, deals="Anna:leave Bo:leave Carl:showdown")
    assert places(game) == {"Dea": 1, "Carl": 2, "Bo": 3, "Anna": 4}


def test_the_one_left_behind_is_king_and_nobody_can_come_back():
    game = play("Anna Bo", "Anna:showdown Bo:leave")
    assert game.sheet.king.name == "Anna"
    with pytest.raises(errors.GameIsOver):
        go_on(game, "Bo:return")


def test_a_leaver_comes_back_on_the_old_total():
    bo = play("Anna Bo Carl", "Bo:turtle Bo:leave Anna:showdown Bo:return").player("Bo")
    assert (bo.status, bo.total, bo.left_after_deal) == ("in", 1, None)


@pytest.mark.parametrize(
    ("story", "refusal"),
    [
        ("Bo:showdown Bo:leave", errors.PlayerIsOut),
        ("Bo:leave Bo:leave", errors.PlayerHasLeft),
        ("Bo:leave Bo:turtle", errors.PlayerHasLeft),
        ("Bo:return", errors.PlayerHasNotLeft),
        ("Bo:leave BO:join", errors.NameTaken),
        ("Bo:showdown Carl:showdown Dea:join", errors.GameIsOver),
    ],
)
def test_impossible_comings_and_goings(story, refusal):
    with pytest.raises(refusal):
        play("Anna Bo Carl", story, limit=2)


def test_names_are_trimmed_and_composed():
    assert rules.start([" A\u030ase ", "Bo"]).player(1).name == "Åse"


@pytest.mark.parametrize("name", ["<b>Bo</b>", "=1+1", "Åse 🐢", "ليلى", "👩\u200d🚀", "x" * 40])
def test_any_script_is_a_name(name):
    assert rules.start([name, "Anna"]).player(1).name == name


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 41, "a\nb", "a\0", "\ud800", "a\u202eb"])
def test_what_is_no_name(name):
    with pytest.raises(errors.BadName):
        rules.start([name, "Anna"])


@pytest.mark.parametrize("names", [("Bo", "bo "), ("Straße", "STRASSE"), ("Åse", "a\u030ase")])
def test_names_are_unique_after_case_folding(names):
    with pytest.raises(errors.NameTaken):
        rules.start(names)


def test_a_player_may_be_respelled_but_not_take_anothers_name():
    game = rules.play(play("anna Bo"), RenamePlayer(1, "Anna"))
    assert game.player(1).name == "Anna"
    with pytest.raises(errors.NameTaken):
        rules.play(game, RenamePlayer(1, "bo"))


def test_one_deck_sets_the_size_of_the_table():
    with pytest.raises(errors.TooFewPlayers):
        play("Anna")
    full = rules.start(map(str, range(26)))
    with pytest.raises(errors.TooManyPlayers, match="26 players"):
        go_on(full, "Bo:join")
    with pytest.raises(errors.TooManyPlayers, match="17 players"):
        rules.play(full, ChangeRules({"cards": 3}))


def test_bots_are_marked_from_the_start_or_when_they_join():
    game = rules.start(["Anna", "Skjold"], bots={"Skjold": "wise"})
    game = rules.play(game, rules.AddPlayer("Panser", bot="timid"))
    assert [player.bot for player in game.sheet.players] == [None, "wise", "timid"]
    with pytest.raises(rules.Malformed):
        rules.play(game, rules.AddPlayer("Luffe", bot="sly"))
