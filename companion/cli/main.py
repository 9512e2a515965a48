"""The `companion` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import sys
from pathlib import Path

import click

from companion.cli import campaigns, listening, rules, trials
from companion.errors import CompanionError

YOUNG_OBJECTS = 50_000
"""Between garbage collections. At the default, a short command keeps searching its imports for garbage."""


class Companion(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # Click ends quietly on this one.
        except OSError as error:
            where = f"Cannot use {error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from error


@click.group(cls=Companion, commands=[*listening.COMMANDS, *campaigns.COMMANDS, *rules.COMMANDS, *trials.COMMANDS])
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="A configuration file to use.")
@click.version_option(package_name="world-companion")
@click.pass_context
def main(context: click.Context, config: Path | None) -> None:
    """A companion for the World: it hears the move, resolves it, and remembers the rest.

    Start with `companion play`.
    """
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # Or Python searches them all once more on its way out.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A pipe on Windows would otherwise take a code page.
    context.obj = config
    if config:
        from companion.config import load_config

        load_config(config)  # A faulty file is named now, even for a command that reads none of it.
