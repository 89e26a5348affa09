import os
import shutil

import pytest


def need(program, path=None):
    """`scripts/programs` installs it where it can. CI never skips a test for want of it."""
    found = shutil.which(program, path=path)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found
