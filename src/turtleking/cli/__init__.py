"""The `turtleking` command. Each subcommand imports what it needs only when it runs."""

import sys

import typer

from turtleking.cli import clubs, export, games, import_, installation, odds, pocket, score, serve
from turtleking.cli.terminal import replace_missing_letters
from turtleking.rules import Refusal

app = typer.Typer(
    help="The score sheet for Skildpaddekongen. With no command, it serves the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# Each of its options is also a variable, such as TURTLEKING_PORT.
app.command(context_settings={"auto_envvar_prefix": "TURTLEKING"})(serve.serve)
for command in (games.games, clubs.clubs, score.score, export.export, import_.import_):
    app.command(command.__name__.rstrip("_"))(command)
for command in (odds.odds, pocket.pocket, installation.dump, installation.restore):
    app.command()(command)


def main() -> None:
    replace_missing_letters()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="turtleking")
    except Refusal as refusal:  # It may quote a file, which must not steer the terminal.
        sys.exit("".join(c if c.isprintable() or c == "\n" else "�" for c in str(refusal)))
    except OSError as error:
        sys.exit(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
