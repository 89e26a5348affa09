"""What people did, in the order in which write.py calls it. Only for commit d14d25d."""

# Ruff sorts imports by the modules that exist today, and these are that commit's.
# isort: skip_file

from pathlib import Path
from tempfile import TemporaryDirectory

from actors import CLOCK, NAMES, naming, picked, scratch

from tests.family import game_in, link_in
from tests.party import PartyTable
from turtleking.games.keys import new_secret

CLUB = "Sommerhuset"


async def own_games(server):
    CLOCK.go_to("2026-02-06")
    phone = server.phone("first phone")
    forked = await phone.play("original of the copy", "Anna Bo Carl", "2")
    early = (await phone.get("/backup.json")).body
    await phone.deals(forked, "3")
    async with scratch() as elsewhere:
        await (other := elsewhere.phone()).post("/files", early)
        await other.deals(forked, "1")
        other_way = (await other.get("/backup.json")).body
    async with naming(server.games, "marked copy"):
        await phone.post("/files", other_way)
    async with naming(server.games, "restored under a new id"):
        await server.phone("restorer").post("/files", early)

    CLOCK.go_to("2026-02-13")
    looks = {"Anna": "red-dots-bow", "Bo": "blue-waves-viking"}
    first = await phone.play("chain 1", "Anna Bo Carl", "2:turtle 3 2:turtle", turtles=looks)
    await phone.label(first, group="Fredag", note="Første aften 🐢\nBo spildte.")
    second = await phone.play("chain 2", "Anna Bo Carl", "1 3", rematch=first)
    third = await phone.play(
        "chain 3, moved first in its day", "Anna Bo Carl", "1 2", rematch=second
    )
    await phone.post(f"/g/{third}/order", place=1)

    CLOCK.go_to("2026-02-20")
    game = await phone.play("renamed, latecomer, corrected", "Anna Bo Karl", "1:turtle 2", limit=3)
    await phone.change(game, "players", **_names("Anna Bo Karl", "Anna Bodil Karl"))
    await phone.change(game, "players", **_names("Anna Bodil Karl"), name="Åse", start=1)
    await phone.change(game, "deals/1", type="correct_deal", deal=1, player=1, outcome="showdown")
    await phone.change(game, "players", **_names("Anna Bodil Karl Åse"), leaves=2)
    await phone.deals(game, "1:turtle undo redo 4")
    await phone.post(f"/g/{game}/turtle", player=4, **picked("pink-heart-flower"))
    await phone.label(game, group="Ferie", date="2026-02-19")
    game = await phone.play("names in another case", "ANNA bo Dorthe", "1 2")
    await phone.group("fredag", game)
    bots = {"app_deals": True, "bots": 1, "temper": "bold"}
    await phone.play("with a bot", "Anna Dorte", "1 2", **bots)
    await phone.change(
        await phone.start("stopped before any deal", "Anna Ib"), "menu", type="end_game"
    )
    game = await phone.play("stopped early", "Anna Bo Carl", "1:turtle 2", limit=6)
    await phone.change(game, "menu", type="end_game")
    await phone.play("unfinished", "Anna Bo Carl", "3:turtle 1", limit=6)
    await phone.result("result with totals", "Bo Anna Carl", "2025-12-24", (3, 6, 7), limit=6)
    game = await phone.result("result without totals", "Carl Anna Eva", "2025-07-12")
    await phone.label(game, group="Ferie", note="Fra gæstebogen")
    await phone.post("/person", name="Carl", merge="Karl")
    await phone.post("/person", name="Dorte", merge="Dorthe")
    await phone.post("/person", name="Dorte", part="Dorthe")


def _names(old, new=None):
    """The Players form has every name twice."""
    pairs = enumerate(zip(old.split(), (new or old).split(), strict=True), 1)
    return {k: v for n, (a, b) in pairs for k, v in ((f"was-{n}", a), (f"name-{n}", b))}


async def other_keepers(server):
    CLOCK.go_to("2026-03-06")
    phone, late = server.phone("first phone"), server.phone("keeper from the second game")
    first = await phone.play("shared chain 1", "Anna Helle", "1")
    second = await phone.start("shared chain 2", "Anna Helle", rematch=first)
    await late.open(await phone.invite("keeper link from the second game", second))
    await late.deals(second, "2")
    await late.play("shared chain 3, started by the guest", "Anna Helle", "1", rematch=second)

    guest = server.phone("guest keeper")
    game = await phone.play("with a guest keeper", "Anna Gustav Bo", "3")
    await guest.open(await phone.invite("keeper link, used", game))
    await guest.deals(game, "1")
    await guest.play("guest keeper's own", "Gustav Anna", "2", turtles={"Anna": "grey-star-top"})
    await phone.invite("keeper link, unused", NAMES.games["unfinished"])
    game = NAMES.games["stopped early"]
    await server.phone("guest, taken back").open(
        await phone.invite("keeper link, taken back", game)
    )
    await phone.post(f"/g/{game}/share", do="take-back")

    CLOCK.go_to("2026-03-13")
    new = server.phone("second phone")
    await phone.transfer("transfer link, replaced")
    await new.open(await phone.transfer("transfer link, used by the second phone"))
    game = await new.play("second phone's own", "Anna Karl Finn", "1 3")
    await new.post(f"/g/{game}/turtle", player=1, **picked("lime-star-chef"))
    await new.play(
        "chain 4, by the second phone",
        "Anna Bo Carl",
        "2 3",
        rematch=NAMES.games["chain 3, moved first in its day"],
    )
    await new.post("/person", name="Eva", merge="Finn")
    await phone.play("first phone's, after the transfer", "Anna Bo", "1")


async def sheets_only(server):
    """A phone whose backup has version 2: merged spellings, and no turtles, notes or results."""
    phone = server.phone("importer")
    text = "Grænse 2\n01/02/2026\nMads;Sofie\n;2\n\n03/02/2026\nMads;Sophie;Ib\n1;;\n;;2\n1;;\n"
    async with naming(server.games, "imported sheet 1", "imported sheet 2"):
        await phone.take_in(text, dates="month-first", group="Arkiv")
    NAMES.answers["importer"] = {"sheet": text, "answers": {"dates": "month-first"}}
    await phone.post("/person", name="Sofie", merge="Sophie")


async def _found(phone, name, **fields):
    page = await phone.post("/clubs/new", club_name=name, id=new_secret(), **fields)
    NAMES.clubs[name] = link_in(page, "look").rpartition("/")[2]
    return NAMES.clubs[name], page


def _club_link(name, page, role):
    return NAMES.link(name, link_in(page, role), "join")


async def club(server):
    CLOCK.go_to("2026-03-20")
    owner, second, member, offline, shut_out, leaver = map(
        server.phone,
        ("owner", "second owner", "member", "offline member", "shut-out member", "member who left"),
    )
    game = await owner.play("club: came with its group", "Anna Bo Carl", "1 2")
    await owner.group("Påske", game)
    await owner.play("owner's own", "Anna Carl Ole", "2 3")
    club, page = await _found(owner, CLUB, group="Påske")
    here = f"/c/{club}"
    await second.open(_club_link("owner link, before the renewal", page, "owner"))
    link = _club_link("member link, before the renewal", page, "member")
    for phone in (member, offline, shut_out, leaver):
        await phone.open(link)
    await owner.post(f"{here}/settings", club_name=CLUB, season_start="2026-04-01", season_months=6)
    for name in ("Oldefar", "Ole"):
        await owner.post(f"{here}/people", name=name)

    CLOCK.go_to("2026-05-15")
    looks = {"Bo": "green-stripes-cap"}
    first = await member.play("club: chain 1", "Anna Bo Carl", "1 3", club=club, turtles=looks)
    await member.label(first, group="Pinse", note="På terrassen")
    game = await second.play(
        "club: chain 2, by another member", "Anna Bo Carl", "2 3", rematch=first
    )
    await member.post(f"/g/{game}/order", place=1)
    await member.play("member's own", "Bo Carl Mia", "1 3")
    game = await shut_out.play("club: by the shut-out member", "Carl Farmor bo", "1 3", club=club)
    link = await shut_out.invite("keeper link, made by the shut-out member", game)
    await server.phone("guest in a club's game").open(link)
    await shut_out.play("shut-out member's own", "Carl Per", "2")
    await leaver.play("club: by the member who left", "Inge Anna", "2", club=club)
    game = await member.start("club: stopped before any deal", "Anna Bo", club=club)
    await member.change(game, "menu", type="end_game")

    CLOCK.go_to("2026-07-10")
    await member.result(
        "club: result with totals", "Carl Anna Bo", "2026-07-04", (2, 6, 7), club=club, limit=6
    )
    await owner.result("club: result without totals", "Farmor Bo Carl", "2025-10-18", club=club)
    text = "Anna,Bo\nx,\n,x"
    async with naming(server.games, "club: imported result 1", "club: imported result 2"):
        await owner.take_in(text, rows="game", club=club)
    NAMES.answers["owner"] = {"sheet": text, "answers": {"rows": "game"}}
    async with naming(server.games, "club: imported sheet"):
        await owner.take_in("Grænse 2\n20/06-2026\nAnna;Carl\n1;\n;2\n", club=club, group="Pinse")
    await member.post(f"{here}/person", name="Carl", new_name="Store Carl")
    await member.post(f"{here}/person", name="Farmor", merge="Inge")
    await member.post(f"{here}/person", name="Anna", **picked("purple-star-pirate"))
    await member.post(f"{here}/person", name="Oldefar", **picked("brown-plates-top"))

    CLOCK.go_to("2026-10-09")
    await member.play("club: with the new Carl", "Carl Anna Bo", "2 3", club=club)
    await shut_out.transfer("transfer link of the shut-out member, unused")
    page = await owner.post(f"{here}/links", renew="owner")
    await second.open(_club_link("owner link, after the renewal", page, "owner"))
    link = _club_link("member link, after the renewal", page, "member")
    for phone in (member, offline, leaver):
        await phone.open(link)
    await leaver.post(f"{here}/leave")
    _club_link(
        "member link, made by a member, unused",
        await member.post(f"{here}/links", show="member"),
        "member",
    )
    link = await member.transfer("transfer link, used by the member's second phone")
    await server.phone("member's second phone").open(link)
    game = await member.play("club: moved in later", "Anna Farmor", "1")
    await member.post("/select", do="to_club", to_club=club, game=game)
    await second.play("club: unfinished", "Anna Bo Carl", "2:turtle", club=club, limit=6)


async def deleted_club(server):
    CLOCK.go_to("2026-10-16")
    owner, member = server.phone("owner of the deleted club"), server.phone("member")
    club, page = await _found(owner, "Nedlagt")
    await member.open(_club_link("member link of the deleted club", page, "member"))
    await owner.play("in the deleted club", "Jens Lis", "1", club=club)
    await member.play("in the deleted club, by a member", "Jens Bo", "2", club=club)
    await owner.post(f"/c/{club}/person", name="Jens", new_name="Jens Peter")
    await owner.post(f"/c/{club}/delete", sure="Nedlagt")


async def _api_game(server, name, players, losers, token=None, **more):
    body = {"players": players.split(), "rules": {"limit": 2}, **more}
    sheet = (await server.api("/api/games", body, token)).raise_for_status().json()
    game, token = NAMES.game(name, sheet["id"]), sheet["keeper_token"]
    NAMES.tokens[f"keeper token: {name}"] = token
    for version, loser in enumerate(losers.split(), 1):
        body = {"id": f"deal-{version}", "version": version, "type": "record_deal"}
        body |= {"player": int(loser), "outcome": "showdown"}
        (await server.api(f"/api/games/{game}/commands", body, token)).raise_for_status()


async def api(server):
    """Gives the results that were entered with an id."""
    CLOCK.go_to("2026-10-23")
    await _api_game(server, "by the API", "Ada Bob Cy", "2")
    token = NAMES.links["member link, after the renewal"].partition("#")[2]
    NAMES.tokens["member token: the secret of the member link, after the renewal"] = token
    await _api_game(server, "club: by the API", "anna Bo Carl", "2", token, club=NAMES.clubs[CLUB])

    made = (await server.api("/api/clubs", {"name": "Kontoret"})).raise_for_status().json()
    NAMES.clubs["Kontoret"] = made["id"]
    for role in ("member", "owner"):
        NAMES.tokens[f"{role} token of Kontoret"] = made[f"{role}_token"]
    entered = {}
    for name, club, secret, body in (
        (
            "club: result by the API",
            CLUB,
            token,
            {"players": ["Anna", "Bo"], "king": "Bo", "totals": [6, 4]},
        ),
        (
            "Kontoret: result by the API",
            "Kontoret",
            made["member_token"],
            {"players": ["Ada", "Bob"], "king": "Ada"},
        ),
    ):
        path, body = (
            f"/api/clubs/{NAMES.clubs[club]}/results",
            body | {"id": "night-1", "date": "2026-10-17"},
        )
        async with naming(server.games, name):
            (await server.api(path, body, secret)).raise_for_status()
        entered[name] = {"path": path, "token": secret, "body": body}
    return entered


async def commands(server):
    CLOCK.go_to("2026-10-30")
    with TemporaryDirectory() as folder:
        file = Path(folder, "sheet.csv")
        file.write_text("Limit 2\n04/05/2026\nUlla;Viggo\n;2\n", "utf-8")
        async with naming(server.games, "by turtleking import, claimed"):
            said = await server.command("import", file, "--group=Loftet", "--dates=month-first")
        link = NAMES.link("transfer link of turtleking import, claimed", said, "bring")
        await server.phone("claimer of the import").open(link)
        file.write_text("Limit 2\n25/05/2026\nUlla;Viggo;Yrsa\n2;;\n;2;\n", "utf-8")
        async with naming(server.games, "by turtleking import, after the claim"):
            said = await server.command("import", file)
        NAMES.link("transfer link of turtleking import, unused", said, "bring")
    await server.phone("claimer of the import").play("claimer's own", "Ulla Viggo", "1")
    said = await server.command("games", NAMES.games["by the API"])
    NAMES.link("keeper link of turtleking games, unused", said, "keep")
    said = await server.command("games", NAMES.games["shut-out member's own"])
    link = NAMES.link("keeper link of turtleking games, used", said, "keep")
    await server.phone("host by turtleking games").open(link)
    said = await server.command("games", NAMES.games["guest keeper's own"], "--all")
    NAMES.link("transfer link of turtleking games --all, unused", said, "bring")
    said = await server.command("clubs", NAMES.clubs[CLUB])
    NAMES.link("owner link of turtleking clubs, unused", said, "join")


async def pocket(phone):
    CLOCK.go_to("2026-11-06")
    looks = {"Anna": "orange-waves-rain"}
    first = await phone.play("pocket: chain 1", "Anna Bo Carl", "2 3", turtles=looks)
    await phone.label(first, group="Teltet", note="Regnvejr")
    second = await phone.play("pocket: chain 2", "Anna Bo Carl", "1 3", rematch=first)
    await phone.post(f"/g/{second}/order", place=1)
    await phone.post(f"/g/{second}/turtle", player=2, **picked("sand-heart-elf"))
    await phone.play("pocket: other spellings", "anna Karl Boe", "1 3")
    await phone.play("pocket: unfinished", "Anna Bo", "1:turtle", limit=6)
    await phone.result("pocket: result with totals", "Bo Anna", "2026-08-01", (5, 6), limit=6)
    game = await phone.result("pocket: result without totals", "Carl Anna Dea", "2026-08-02")
    await phone.group("Ferie", game)
    text = "Grænse 2\n01/02/2026\nAnna;Dea\n1;\n;2\n"
    async with naming(phone.games, "pocket: imported sheet"):
        await phone.take_in(text, dates="month-first", group="Arkiv")
    await phone.post("/person", name="Carl", merge="Karl")
    await phone.post("/person", name="Bo", merge="Boe")
    await phone.post("/person", name="Bo", part="Boe")
    return {"sheet": text, "answers": {"dates": "month-first"}}


async def replica(server, engine):
    CLOCK.go_to("2026-11-13")
    phone, club = server.phone("offline member"), NAMES.clubs[CLUB]
    noted = await phone.play("replica: note changed offline", "Nora Mikkel", "2")
    await phone.label(noted, group="Toget", note="Før")
    await phone.play("replica: other spelling", "Nora Michael", "1")
    await phone.play("club: by the offline member", "Anna Bo", "1", club=club)
    host = server.phone("host whom the offline member helps")
    helped = await host.play("replica: only helps to keep", "Pia Nora Rune", "1:turtle", limit=4)
    await phone.open(await host.invite("keeper link, used by the offline member", helped))
    CLOCK.go_to("2026-11-21", 15)
    tail = await phone.play("replica: deals added offline", "Nora Mikkel Bo", "1:turtle", limit=3)
    await engine.sync(server)
    await engine.sync(server, NAMES.games["club: chain 1"])  # Another member's, which it opened.

    await engine.deals(tail, "2 3:turtle undo 1")
    await engine.label(noted, note="Efter, uden dækning")
    await engine.post("/person", name="Mikkel", merge="Michael")
    looks = {"Nora": "indigo-dots-student"}
    first = await engine.play("replica: born offline", "Nora Mikkel", "2", turtles=looks)
    await engine.play("replica: rematch born offline", "Nora Mikkel", "1", rematch=first)
    await engine.play("replica: club game born offline", "Anna Nyborg Carl", "1 3", club=club)
    await engine.result("replica: result entered offline", "Mikkel Nora", "2026-11-20", (4, 6))
    await engine.result(
        "replica: club result entered offline", "Bo Farmor", "2026-11-20", club=club
    )


class _Party(PartyTable):
    """Anna is the host."""

    def __init__(self, server):
        super().__init__(server.games, CLOCK)
        self.server = server

    def phone(self, name):
        return self.server.phone(f"party: {name}")


async def _tv(server, name):
    page = await server.phone(name).get("/tv")
    return NAMES.game(name, game_in(page))


async def evening(server):
    """All that lasts only for hours."""
    CLOCK.go_to("2026-11-21", 19)
    party = _Party(server)
    party.id = NAMES.game("party: earlier game", game_in(await party.phone("Anna").post("/party")))
    await party.post("Anna", "lobby", limit=2)
    for name, look in (
        ("Anna", "red-dots-bow"),
        ("Bo", "blue-star-cap"),
        ("Carl", "lime-waves-elf"),
    ):
        await party.join(name, look=look)
    await party.phone("Anna").post(f"/g/{await _tv(server, 'paired TV')}/pair")
    await party.post("Anna", "start", today=CLOCK.today)
    await party.shout("Bo", level=0.5)
    while not (await party.stored()).game.sheet.over:
        await party.to_the_pour()
        await party.to_the_brim()
    await party.rematch(await party.rematch_form() | {"limit": 6, "today": CLOCK.today})
    NAMES.game("party: in mid-game", party.id)
    await party.to_the_next_deal()
    await party.shout("Carl", level=0.5)
    await party.to_the_next_deal()
    await party.do("Bo", "peek", player=2, card=0)
    await party.join("Dea", look="pink-heart-party")

    host = server.phone("lobby: host")
    lobby = NAMES.game("open lobby", game_in(await host.post("/party")))
    for phone, name, look, more in (
        (host, "Emil", "green-plates-none", {}),
        (server.phone("lobby: guest"), "Freja", "orange-dots-viking", {}),
        (host, "Mormor", "sand-star-flower", {"other": "yes"}),
    ):
        await phone.post(
            f"/g/{lobby}/join", name=name, offered="red-dots-bow", **picked(look), **more
        )
    await host.post(f"/g/{lobby}/door", do="bot")
    await _tv(server, "waiting TV")
    NAMES.game("coached", game_in(await server.phone("learner").post("/learn")))


async def deletions(server):
    """Last, since a deleted game is erased after ten minutes."""
    phone, owner = server.phone("first phone"), server.phone("owner")
    game = await phone.play("deleted", "Anna Bo Zenia", "1 2")
    await phone.post(f"/g/{game}/delete")
    game = await owner.play("club: deleted", "Anna Bo", "2", club=NAMES.clubs[CLUB])
    await owner.post(f"/g/{game}/delete")
