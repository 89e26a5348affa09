import subprocess
import sys

# In a process of its own, since the settings are the whole interpreter's.
PILE_UP = """
import asyncio, gc, sys, weakref
from turtleking.server import interpreter

class Knot:
    def __init__(self):
        self.itself = self

async def main():
    interpreter._PAUSE, interpreter._PAUSES_A_LOOK = 0.01, 1
    tuning = asyncio.create_task(interpreter.tune())
    await asyncio.sleep(0)
    for count in (10, sys.getallocatedblocks()):
        knots = [Knot() for _ in range(count)]
        gc.collect(1)  # They grow old, as a socket does.
        first = weakref.ref(knots[0])
        del knots
        await asyncio.sleep(0.05)
        print("kept" if first() else "freed")

asyncio.run(main())
"""


def test_old_garbage_is_freed_only_once_it_piles_up():
    run = subprocess.run([sys.executable, "-c", PILE_UP], capture_output=True, text=True)
    assert run.stdout.split() == ["kept", "freed"], run.stderr
