"""A copy of the app that differs by a few words on the home page."""

import shutil
from pathlib import Path

import turtleking
from tests.servers import with_python


def command_of_next_release(folder):
    source = shutil.copytree(Path(turtleking.__file__).parent, folder / "turtleking")
    home = source / "screens/home/front/home.html"
    home.write_text(home.read_text().replace("Last longest", "a new release"))
    return with_python(f"import sys; sys.path.insert(0, {str(folder)!r})")
