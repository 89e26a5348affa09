"""Writes a server's engine to standard output, as a zip of files in the given encoding."""

import os
import sys

if hasattr(os, "nice"):  # Before the imports, which are a good part of the work.
    os.nice(10)

from zipfile import ZipFile

from turtleking.bundle.build import engine_files
from turtleking.bundle.compression import compressed
from turtleking.bundle.release import assets_path
from turtleking.screens.request import Site

with ZipFile(sys.stdout.buffer, "w") as archive:
    for address, content in engine_files(Site(assets=assets_path(), on_phone=True)).items():
        archive.writestr(address, compressed(content, sys.argv[1]))
