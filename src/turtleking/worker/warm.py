"""Compiles the templates once, on the phone, so that every later start is quick."""

from collections.abc import Iterator

from jinja2 import FileSystemBytecodeCache

from turtleking.screens.language import LANGUAGES
from turtleking.screens.render import environment
from turtleking.worker.bytecode import APP


def use_compiled_templates() -> None:
    for language in LANGUAGES:
        environment(language).bytecode_cache = FileSystemBytecodeCache(str(APP))


def compile_templates() -> Iterator[None]:
    jinja = environment("en")
    for name in jinja.list_templates(extensions=["html"]):
        jinja.get_template(name)
        yield
