"""Time and memory of `turtleking export` and `turtleking import`. See docs/speed.md."""

import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.figures import show_machine
from tests.servers import COMMAND
from turtleking import rules
from turtleking.clubs.merging.logs import audited
from turtleking.formats.backup import write_backup
from turtleking.formats.document import Document, Label, SavedClub, SavedEntry, SavedGame
from turtleking.formats.log import dump_typed
from turtleking.games.stored_game import MOST_CHANGES, local_day
from turtleking.imports.backups import read_backup
from turtleking.store.keys import digest

NAMES = ["Anna", "Bo", "Carl", "Dea", "Emil", "Frida", "Søren", "Åse"]
SIZES = (0, 200, 2000)
RUNS = 3
CLUB = "the_benchmarked_club"


def saved_game(game_id, log):
    log = tuple(log)
    return SavedGame(id=game_id, club=CLUB, log=log, label=Label(date=local_day(log[0].at)))


def backup_of(games, club_name=""):
    return write_backup(Document((SavedClub(id=CLUB, origin=CLUB, name=club_name),), tuple(games)))


def evening(number):
    """Four to six players play to the crowning, and undo about one deal in twenty."""
    chance = random.Random(number)
    game = rules.start(chance.sample(NAMES, chance.randint(4, 6)))
    while not game.sheet.over:
        drinker, outcome = chance.choice(game.sheet.still_in), chance.choice(list(rules.Outcome))
        game = rules.play(game, rules.RecordDeal(drinker.id, outcome))
        if chance.random() < 0.05:
            game = rules.play(game, rules.Undo())
    began = 1_700_000_000.125 + 3600 * number
    log = (
        SavedEntry(began + at, dump_typed(event), digest(f"{number} {at}"), digest(repr(event)))
        for at, event in enumerate((game.start, *game.events))
    )
    return saved_game(digest(str(number)), log)


def corrected(players, limit, deals):
    """A game whose first deal is corrected back and forth until it holds no more changes."""
    game = rules.start(map(str, range(players)), rules.HouseRules(limit=limit))
    game = rules.play(game, *(rules.RecordDeal(n % players + 1, "turtle") for n in range(deals)))
    both = rules.play(game, *(rules.CorrectDeal(1, each, "turtle") for each in (2, 1))).events[-2:]
    log = (game.start, *(game.events + both * MOST_CHANGES)[:MOST_CHANGES])
    return saved_game(digest("corrected"), (SavedEntry(1.0, dump_typed(each)) for each in log))


def measure(*arguments):
    """The seconds, processor seconds and peak megabytes of one new process."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, arguments
    unit = 1 if sys.platform == "darwin" else 1024
    return (
        time.perf_counter() - began,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * unit / 1e6,
    )


def round_trip(file):
    with tempfile.TemporaryDirectory() as folder:
        database, again = f"--database=sqlite:///{folder}/games.db", Path(folder, "again.json")
        figures = measure("import", file, database), measure("export", "--output", again, database)
        assert again.stat().st_size >= file.stat().st_size
        return figures


def write_games(file, count):
    file.write_bytes(backup_of(map(evening, range(count))))


def show_checking():
    for players, limit, deals in ((6, 6, 24), (26, 30, 728)):
        (game,) = read_backup(backup_of([corrected(players, limit, deals)])).games
        began = time.process_time()
        audited(game)
        seconds = time.process_time() - began
        print(f"Checking {deals} deals and {MOST_CHANGES - deals} corrections: {seconds:.1f} s")


def main():
    show_machine()
    # A child's peak is never below its parent's size, so the games are made in another process.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        for count in SIZES:
            file = Path(folder, f"{count}.json")
            maker.submit(write_games, file, count).result()
            runs = [round_trip(file) for _ in range(RUNS)]
            print(f"{count} games, {file.stat().st_size / 1e6:.1f} MB, median of {RUNS}:")
            for what, figures in zip(("import", "export"), zip(*runs, strict=True), strict=True):
                seconds, busy, megabytes = map(median, zip(*figures, strict=True))
                print(f"  {what} {seconds:.1f} s, processor {busy:.1f} s, peak {megabytes:.0f} MB")
    show_checking()


if __name__ == "__main__":
    main()
