"""Random seasons, and the shapes in which clubs write them down."""

from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple

from turtleking import rules

NAMES = ["Anna", "Søren", "Åse", "Bo", "Ib", "Li", "Anne Marie", "O'Neil", "Maj", "Mormor"]


class Night(NamedTuple):
    date: date
    sheet: rules.Sheet

    @property
    def by_name(self):
        return {player.name: player for player in self.sheet.players}


class Season:
    """Finished games to one limit, some of them on the same date, and some with a leaver."""

    def __init__(self, random):
        self.random, self.limit = random, random.choice([3, 4, 6, 6, 6, 8])
        club, day = random.sample(NAMES, random.randint(2, 7)), date(2025, 9, 13)
        self.nights, self.has_leavers = [], random.random() < 0.2
        for _ in range(random.randint(1, 8)):
            here = random.sample(club, random.randint(2, len(club)))
            self.nights.append(Night(day, self._played([x for x in club if x in here])))
            day += timedelta(random.choice([0, 7, 7, 14]))
        self.names = [x for x in club if any(x in night.by_name for night in self.nights)]
        self.form = random.choice(["%Y-%m-%d", "%d/%m-%Y", "%d.%m.%Y", "%d %B %Y", "%Y/%m/%d"])
        self.left = random.choice(["gik hjem", "left", "went home", "Gået"])

    def _played(self, names):
        game = rules.start(names, rules.HouseRules(limit=self.limit))
        while not game.sheet.over:
            player = self.random.choice(game.sheet.still_in).id
            if self.has_leavers and game.sheet.deals and self.random.random() < 0.08:
                game = rules.play(game, rules.WithdrawPlayer(player))
            else:
                outcome = self.random.choice(list(rules.Outcome))
                game = rules.play(game, rules.RecordDeal(player, outcome))
        return game.sheet

    def one_of(self, *choices):
        return self.random.choice(choices)

    def day(self, night):
        return night.date.strftime(self.form)

    def top(self):
        """A title perhaps, and the limit unless it is the usual one."""
        limit = self.one_of([f"Limit: {self.limit}"], ["Grænse", self.limit])
        title = self.one_of([], [["Skildpaddekongen"]], [["Vores klub", "hele sæsonen"], []])
        return title + [limit] * (self.limit != 6 or self.one_of(0, 1))

    def steps(self, night):
        """Each deal's number, with what stands under its drinker and under a leaver after it."""
        for deal in night.sheet.deals:
            yield deal.number, {deal.player: deal.sips}
            for move in night.sheet.moves:
                if move.after_deal == deal.number:
                    yield "", {move.player: self.left}


def turned(rows):
    return [list(row) for row in zip_longest(*rows, fillvalue="")]


def sheet(season, night, running=False, is_numbered=None):
    one_of, players = season.one_of, night.sheet.players
    marks = one_of(
        {}, {}, {} if running else {1: "I", 2: "II"}, {} if running else {1: "x", 2: "xx"}
    )
    nothing, is_full = one_of("", "", 0, "-"), running and one_of(True, False)
    totals, rows = dict.fromkeys((player.id for player in players), 0), []
    for number, said in season.steps(night):
        for player in said if number else ():
            totals[player] += said[player]
            said = {player: totals[player] if running else marks.get(said[player], said[player])}
        others = totals if is_full else dict.fromkeys(totals, "" if running else nothing)
        rows.append([number, *(said.get(x, others[x] if number else "") for x in totals)])
    rows = [[one_of("", "#", "Giv", "Deal", "Runde"), *night.by_name], *rows]
    if is_numbered or one_of(True, False):
        return rows + one_of([], [[one_of("Total", "I alt"), *totals.values()]])
    return [row[1:] for row in rows]


def stacked(season, write=sheet):
    rows = season.top()
    for night in season.nights:
        limit = [[f"Limit {season.limit}"]] * (season.limit != 6)
        winner = season.one_of([], [], [["Vinder", night.sheet.king.name]])
        rows += [[], [season.day(night)], *limit, *write(season, night), *winner]
    return rows


def running_totals(season):
    return stacked(season, lambda *night: sheet(*night, running=True))


def players_as_rows(season):
    return stacked(season, lambda *night: turned(sheet(*night, is_numbered=True)))


def one_long_sheet(season):
    rows = [*season.top(), ["Dato", "Giv", *season.names]]
    for night in season.nights:
        for number, said in season.steps(night):
            ids = (night.by_name[x].id if x in night.by_name else None for x in season.names)
            day = season.day(night) if number == 1 or season.one_of(True, False) else ""
            rows.append([day, number, *(said.get(x, "") if x else "-" for x in ids)])
    return rows


def log(season):
    rows, words = season.top(), season.one_of({}, {1: "skildpadde", 2: "visning"})
    for night in season.nights:
        rows += [[], [season.day(night)], [f"Limit {season.limit}"]]
        rows += [["Spillere", ", ".join(night.by_name)], ["Giv", "Hvem drak", "Slurke"]]
        rows[-1][-1] = "Hvordan" if words and not night.sheet.moves else "Slurke"
        for number, said in season.steps(night):
            for player, sips in said.items():
                told = sips if night.sheet.moves else words.get(sips, sips)
                rows.append([number, night.sheet.player(player).name, told])
    return rows


def row_per_player_per_deal(season):
    rows, nothing = (
        [*season.top(), ["date", "game", "round", "player", "sips"]],
        season.one_of(0, ""),
    )
    for game, night in enumerate(season.nights, 1):
        for number, said in season.steps(night):
            for player in (x for x in night.sheet.players if number or x.id in said):
                rows.append([season.day(night), game, number, player.name])
                rows[-1].append(said.get(player.id, nothing))
    return rows


def grid(season, mark, absent):
    rows = [[season.one_of("Dato", "Date", ""), *season.names]]
    for night in season.nights:
        cells = (mark(night.by_name[x]) if x in night.by_name else absent for x in season.names)
        rows.append([season.day(night), *cells])
    if season.one_of(False, False, True):
        kings = [night.sheet.king.name for night in season.nights]
        rows.append(
            [season.one_of("Sejre", "Wins", "Sejre i alt"), *map(kings.count, season.names)]
        )
    is_turned = len(season.nights) > 1 and season.one_of(False, False, True)
    return season.top() + (turned([["Navn", *rows[0][1:]], *rows[1:]]) if is_turned else rows)


def _total(season, player):
    return f"{player.total} ({season.left})" if player.status == "left" else player.total


def final_totals(season):
    return grid(season, lambda player: _total(season, player), season.one_of("", "-"))


def places(season):
    return grid(season, lambda player: player.place, season.one_of("", "-"))


def crosses(season):
    cross = season.one_of("x", "X", 1, "✓", "👑")
    return grid(season, lambda player: cross if player.place == 1 else "", "-")


def one_zero_empty(season):
    return grid(season, lambda player: int(player.place == 1), "")


def finishing_order(season):
    most = max(len(night.by_name) for night in season.nights)
    form = season.one_of("{}", "{}.", "{}. plads", "Nr. {}", "#{}")
    rows = [["Dato", *map(form.format, range(1, most + 1))]]
    for night in season.nights:
        rows.append([season.day(night), *(player.name for player in night.sheet.standings)])
    is_turned = len(season.nights) > 1 and season.one_of(False, False, True)
    return season.top() + (turned([["Plads", *rows[0][1:]], *rows[1:]]) if is_turned else rows)


def _row_per_player(season, heading, mark):
    rows, is_repeated = [*season.top(), ["Dato", "Spil", "Navn", heading]], season.one_of(0, 1)
    for game, night in enumerate(season.nights, 1):
        for at, player in enumerate(night.sheet.players):
            key = [season.day(night), game] if is_repeated or not at else ["", ""]
            rows.append([*key, player.name, mark(player)])
    return rows


def row_per_total(season):
    return _row_per_player(season, "Slurke", lambda player: _total(season, player))


def row_per_place(season):
    return _row_per_player(season, "Placering", lambda player: player.place)


def winners_and_players(season):
    rows, between = [*season.top(), ["Dato", "Spillere", "Vinder"]], season.one_of(", ", " & ", "/")
    for night in season.nights:
        rows.append([season.day(night), between.join(night.by_name), night.sheet.king.name])
    return rows


# What each shape keeps of a game, beside its date, its players and its king.
SHAPES = {
    stacked: "deals",
    running_totals: "deals",
    players_as_rows: "deals",
    one_long_sheet: "deals",
    log: "deals",
    row_per_player_per_deal: "deals",
    final_totals: "totals",
    row_per_total: "totals",
    places: "places",
    finishing_order: "places",
    row_per_place: "places",
    crosses: None,
    one_zero_empty: None,
    winners_and_players: None,
}
