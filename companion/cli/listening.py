"""The commands that listen, to a microphone or to a file."""

import signal
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from companion.cli import options
from companion.cli.options import FILE, print_json, warn
from companion.errors import CompanionError


@click.command()
@click.argument("campaign", type=options.CAMPAIGN, required=False)
@click.option("--input", "file", type=FILE, metavar="FILE", help="Play a recording or transcript, not the microphone.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port.  [default: 8765, if free]")
@click.option("--lan", is_flag=True, help="Serve a tablet and a players' view on the local network.")
@options.as_json
@click.pass_obj
def play(
    config_path: Path | None,
    campaign: str | None,
    file: Path | None,
    no_browser: bool,
    port: int | None,
    lan: bool,
    as_json: bool,
) -> None:
    """Listen to the table and open the World's page.

    With no CAMPAIGN, the one played last. Ctrl-C stops it, and nothing is lost.
    """
    import webbrowser

    from companion.cli.rows import Printer
    from companion.table.host import Host
    from companion.table.table import Happening
    from companion.web.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    printer = Printer(as_json, transcript=False)

    def tell(happening: Happening) -> None:
        with suppress(BrokenPipeError):  # The game goes on when the script that was reading it has gone.
            printer(happening)

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        host = stack.enter_context(
            closing(Host(options.config(), campaign, config_path=config_path, file=file, tell=tell))
        )
        server = stack.enter_context(closing(Server(host, port, lan)))
        host.listening.load()
        server.start()
        warn(f"{host.campaign.ledger.name}: listening to {host.listening.source_name}. The page is at {server.url}")
        server.print_qr_codes()
        if as_json:
            print_json({"kind": "ready", "url": server.url})
        host.listening.start()
        if not no_browser:
            # A browser in the terminal would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        while not threading.Event().wait(1):  # An endless wait cannot be interrupted on Windows.
            pass


@click.command()
@click.argument("file", type=FILE)
@options.party_file
@options.pack_name
@options.as_json
def detect(file: Path, party: Path | None, rules: str | None, as_json: bool) -> None:
    """Show what would be proposed for a transcript or recording.

    Runs the live loop as fast as it can, and stores nothing.
    """
    from companion.cli.rows import Printer
    from companion.table.campaign import Campaign
    from companion.table.replay import Replay

    campaign = Campaign.scratch(options.party(party, rules))
    Replay(campaign, options.config(), file, warn).detect(Printer(as_json))


@click.command("import")
@click.argument("campaign", type=options.CAMPAIGN)
@click.argument("file", type=FILE)
def import_(campaign: str, file: Path) -> None:
    """Store a recording or transcript as a new session.

    If it is cut short, the same command goes on from where it stopped.
    """
    from tqdm import tqdm

    from companion.ledger import shelf
    from companion.table import locks
    from companion.table.replay import Replay

    config = options.config()
    with locks.claim(shelf.find(campaign)), options.opened(campaign) as opened:
        try:
            with tqdm(total=1, desc=file.name, bar_format="{l_bar}{bar}| {elapsed}<{remaining}", disable=None) as bar:
                session = Replay(opened, config, file, warn, lambda share: bar.update(share - bar.n)).store()
        except KeyboardInterrupt:
            raise CompanionError("The import was cut short. Run the same command to go on from here.") from None
        lines = len(opened.ledger.lines.of_session(session))
        click.echo(f"Stored {lines} lines as session {session}. Its proposals wait for review on the page.")
        options.index_all(opened)


COMMANDS = [play, detect, import_]
