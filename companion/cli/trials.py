"""The commands that try out a microphone, a model or an LLM."""

from pathlib import Path

import click

from companion.cli import options
from companion.cli.options import print_json, warn


@click.command()
@click.argument("campaign", type=options.CAMPAIGN, required=False)
@click.option("--seconds", type=click.FloatRange(0, 120), default=15, show_default=True, help="How long to listen.")
def check(campaign: str | None, seconds: float) -> None:
    """Try the microphone, the models and the LLM.

    Names the fix for each failure. With a CAMPAIGN, it listens for that party's names.
    """
    from companion.table.checkup import checkup

    failed = False
    for finding in checkup(options.config(), campaign, warn, seconds):
        click.echo(f"{'ok  ' if finding.ok else 'FAIL'}  {finding.what}: {finding.message}")
        failed |= not finding.ok
    raise click.exceptions.Exit(int(failed))


@click.command("eval")
@click.argument("files", type=options.FILE, nargs=-1, required=True)
@options.party_file
@options.pack_name
@options.as_json
def eval_(files: tuple[Path, ...], party: Path | None, rules: str | None, as_json: bool) -> None:
    """Measure detection, with your LLM, on labelled talk.

    Each row of FILES is JSON with "text", and "move" where it triggers one. A party file beside one is used for it.
    """
    from companion.detection.judge.scoring import Score
    from companion.table.evaluation import evaluate

    config, total = options.config(), Score()
    for file in files:
        beside = file.with_suffix(".toml")
        total += evaluate(file, options.party(party or (beside if beside.exists() else None), rules), config, warn)
    if as_json:
        print_json(dict(total.figures()))
    else:
        for name, figure in total.figures().items():
            click.echo(f"{name.replace('_', ' '):24}{'-' if figure is None else figure}")


COMMANDS = [check, eval_]
