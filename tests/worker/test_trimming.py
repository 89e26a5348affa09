"""The engine's Python has no comments, and only the standard library that it can come to import."""

from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.worker.engine import answer_in_the_engine
from turtleking.bundle import standard_library
from turtleking.bundle.comments import without_comments
from turtleking.screens.assets import PACKAGE

CHANGED_FILES = """
import ast

def code_of(source):
    nodes = list(ast.walk(tree := ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return ast.dump(tree), [node.lineno for node in nodes if isinstance(node, ast.stmt)]

answer = [path for path, (whole, short) in given.items() if code_of(whole) != code_of(short)]
"""
# With the real parser, so this does not share a mistake with the scan that chose the modules.
MISSING_IMPORTS = """
import ast, importlib, pathlib

answer = []
for file in pathlib.Path("/app/turtleking").rglob("*.py"):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            try:
                exec(ast.unparse(node), {})
            except ImportError as error:
                answer.append(error.name)
"""
LATE_IMPORTS = r"""
import datetime, logging, traceback, uuid, warnings
import jinja2

def last_line(fail):
    try:
        fail()
    except Exception:
        logging.exception("A fault")
        return traceback.format_exc().splitlines()[-1]

warnings.warn("A warning")
answer = [
    last_line(lambda: datetime.dates),
    last_line(lambda: jinja2.Template("{{ 1 // 0 }}").render()),
    jinja2.Template(r"{{ '\u00e5 &amp; b'|striptags|wordwrap(3)|urlencode|pprint }}").render(),
    str(datetime.datetime.strptime("24/12 2026", "%d/%m %Y").date()),
    len(uuid.uuid4().hex),
    divmod(10**20_000, 10**10_000)[1],
    ["å".encode(each).hex() for each in ("cp437", "cp1252", "utf-16-be", "mac-roman")],
]
"""


def kept_for(source, path="turtleking/new.py"):
    return set(standard_library.needed_by({path: source.encode()}))


@pytest.mark.parametrize(
    ("source", "file"),
    [
        ("import os, wave as sound", "wave.py"),
        ("def late():\n    from xml.dom import (\n  # A tree.\n  minidom,\n)", "xml/dom/domreg.py"),
        ("def late():\n    import tarfile", "tarfile.py"),
        ("import tomllib", "tomllib/_re.py"),
    ],
)
def test_a_new_import_brings_its_module_and_what_that_imports(source, file):
    assert file in kept_for(source) - kept_for("")


def test_a_library_gets_an_unused_module_only_if_it_cannot_load_without():
    assert "tarfile.py" not in kept_for("def late():\n    import tarfile", "library.py")
    assert "tarfile.py" in kept_for("import tarfile", "library.py")


def test_comments_go_and_notices_and_strings_stay():
    kept = '# Copyright Anna\ntexts = {"# one":\n    """two"""\n}'
    source = f'{kept}  # Why.\ndef play():\n    """What\n    it does."""\n'
    assert without_comments(source) == f'{kept}\ndef play():\n    ""\n\n'


def originals_beside_shipped(site):
    with ZipFile(PACKAGE / standard_library.ADDRESS) as library:
        whole = {path: library.read(path) for path in library.namelist()}
    whole["sitecustomize.py"] = (PACKAGE / "bundle/sitecustomize.py").read_bytes()
    for file in site.rglob("*.zip"):
        with ZipFile(file) as archive:
            for path in (path for path in archive.namelist() if path.endswith(".py")):
                if path not in whole:
                    installed = Path(find_spec(path.partition("/")[0]).origin).parents[1]
                    whole[path] = (installed / path).read_bytes()
                if shipped := archive.read(path):
                    yield path, (whole[path].decode(), shipped.decode())


async def test_no_code_changes_or_moves_to_another_line(pocket_site):
    sources = dict(originals_beside_shipped(pocket_site))
    assert {"typing.py", "jinja2/lexer.py", "turtleking/worker/app.py"} < sources.keys()
    assert await answer_in_the_engine(pocket_site, CHANGED_FILES, sources) == []


async def test_every_import_in_the_app_works_except_what_only_a_server_draws(pocket_site):
    assert set(await answer_in_the_engine(pocket_site, MISSING_IMPORTS)) == {"resvg_py", "segno"}


async def test_what_python_and_jinja_import_late_is_there(pocket_site):
    assert await answer_in_the_engine(pocket_site, LATE_IMPORTS) == [
        "AttributeError: module 'datetime' has no attribute 'dates'. Did you mean: 'date'?",
        "ZeroDivisionError: division by zero",
        "'%C3%A5%20%26%0Ab'",
        "2026-12-24",
        32,
        0,
        ["86", "e5", "00e5", "8c"],
    ]
