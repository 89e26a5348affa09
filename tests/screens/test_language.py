import re
import shutil
import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from turtleking.screens.language import choose_language

ROOT = Path(__file__).parents[2]
DANISH = "src/turtleking/screens/locale/da/LC_MESSAGES/messages.po"


def messages(root):
    with (root / DANISH).open("rb") as file:
        return [message for message in read_po(file) if message.id]


def test_the_catalogue_holds_exactly_the_texts_in_the_code(tmp_path):
    for folder in ("src", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / ".venv").symlink_to(ROOT / ".venv")
    subprocess.run([tmp_path / "scripts/translations"], check=True)
    assert {each.id for each in messages(tmp_path)} == {each.id for each in messages(ROOT)}


def test_every_text_is_in_danish_with_the_same_blanks_and_tags():
    def marks(text):
        return sorted(re.findall(r"%\(\w+\)s|</?\w+>|\"", text))

    for message in messages(ROOT):
        plural = message.pluralizable
        for english, danish in (
            zip(message.id, message.string, strict=True)
            if plural
            else [(message.id, message.string)]
        ):
            assert danish, english
            assert marks(danish) == marks(english), english


@pytest.mark.parametrize(
    ("remembered", "accepted", "language"),
    [
        (None, "da-DK,da;q=0.9,en;q=0.8", "da"),
        (None, "de, en;q=0.5, DA;q=0.7", "da"),
        (None, "da;q=0", "en"),
        (None, "*;;q=x,,", "en"),
        ("en", "da", "en"),
        ("../x", "da", "da"),
    ],
)
def test_the_language_follows_the_phone_and_then_the_browser(remembered, accepted, language):
    assert choose_language(remembered, accepted) == language
