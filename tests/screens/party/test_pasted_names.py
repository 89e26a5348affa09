import pytest

from tests.forms import Form
from tests.stored_games import words
from tests.tournament import NAMES
from turtleking.people.name_list import names_in


@pytest.mark.parametrize(
    "text",
    [
        "Anna Holm\nBo\nSøren",
        "\ufeff  Anna\xa0 Holm \r\n\r\nBo\r\n \r\nSøren\r\n",
        "1. Anna Holm\n2) Bo\n(3) Søren\n4.\n5. ",
        "1.Anna Holm\n02 Bo\n#3 - Søren",
        "- Anna Holm\n•\tBo\n* [x] Søren",
        "Who is coming:\n1. \u2060Anna Holm\n2. @\u2068Bo\u2069\n✔\ufe0f Søren",
        "Anna Holm, Bo, Søren",
        "Anna Holm, Bo og Søren\n",
        "Who is coming: Anna Holm, Bo, and Søren",
        "Anna Holm;Bo;Søren;",
        "Anna Holm\tBo\tSøren",
        "Anna Holm,\nBo,\nSøren",
        "Navn\nAnna Holm\nBo\nSøren",
        '"Anna Holm"\n"Bo"\n"Søren"',
        "Nr.\tFornavn\tEfternavn\tKlasse\n1\tAnna\tHolm\t7.B\n2\tBo\t\t7B\n3\tSøren\t\t7b\n4\t\t",
        "1\tAnna\tHolm\t7.B\t2012-03-04\n2\tBo\t\t7B\tbo@example.com\n3\tSøren\t\t7 b",
        "Efternavn\tFornavn\nHolm\tAnna\n\tBo\n\tSøren",
        "```\n*Anna Holm*\n**Bo**\nSøren\n```",
        "Name;E-mail\nAnna Holm;anna@example.com\nBo;bo@example.com\nSøren;",
        "Name,Class,E-mail\nAnna Holm,7B,anna@example.com\nBo,7B,bo@example.com\nSøren,7B,",
        "Class 7B\n\nFirst name,Last name\nAnna,Holm\nBo,\nSøren,",
    ],
)
def test_the_names_in_a_list(text):
    assert names_in(text) == ["Anna Holm", "Bo", "Søren"]


@pytest.mark.parametrize(
    "name", ["Anne-Marie", "Emil 2", "7up", "Holm, Anna", "Ib og Ida", "J. R.", "小明", "O'Neil"]
)
def test_a_name_on_its_own_line_stays_whole(name):
    assert names_in(f"{name}\nBo") == [name, "Bo"]


def test_a_line_with_commas_among_others_holds_several():
    assert names_in("Anna, Bo, Carl and Dea\nEmil") == ["Anna", "Bo", "Carl", "Dea", "Emil"]


async def arriving(party):
    return [each.name for each in (await party.stored()).table.party.arriving]


async def test_a_list_is_shown_before_it_is_added_and_added_once(party):
    await party.open("Anna")
    assert "2 to add Dea <b>" in words(await party.post("Anna", "names/preview", names="Dea\n<b>"))
    assert await arriving(party) == ["Anna"]
    assert "Your table" in words(await party.post("Anna", "names", names="Dea\n<b>"))
    await party.post("Anna", "names", names="Dea\n<b>")
    assert await arriving(party) == ["Anna", "Dea", "<b>"]


async def test_names_that_will_not_do_are_named_and_stay_in_the_field(party):
    await party.open("Anna Bo")
    bad = ["bo", "DEA", "x" * 41, "Bell\a"]
    page = await party.post("Anna", "names", names="\n".join(["Dea", *bad, "Emil"]))
    assert await arriving(party) == ["Anna", "Bo", "Dea", "Emil"]
    assert Form(page)["names"].splitlines() == bad
    for told in (
        "2 were added",
        "add a letter to the name. bo DEA",
        "too long",
        "characters. Bell",
    ):
        assert told in words(page)


async def test_a_list_fills_the_room_and_names_those_left_over(party):
    await party.open("")
    page = await party.post("Anna", "names", names="\n".join(NAMES[:202]))
    assert await arriving(party) == NAMES[:200]
    assert f"It holds 200. {NAMES[200]} {NAMES[201]}" in words(page)


@pytest.mark.parametrize(
    ("text", "cause"), [("1.\n2.", "There are no names"), ("Dea\n" * 20_000, "too long")], ids=len
)
async def test_a_list_that_is_refused_is_kept(party, text, cause):
    page = await (await party.open()).post("Anna", "names", names=text)
    assert (cause in words(page), Form(page)["names"].split()) == (True, text.split())


async def test_a_list_that_comes_after_the_start_of_one_table_is_told_so(party):
    page = await (await party.started()).post("Anna", "names", names="Dea")
    assert "The game has begun." in words(page)


@pytest.mark.parametrize("path", ["names", "names/preview", "guests"])
async def test_only_the_host_adds_and_removes(party, path):
    await party.open()
    assert (await party.post("Bo", path, names="Dea", remove="Carl")).status == 403
