"""What the World's page can do. Each is called by its name, with its arguments checked against its signature."""

from typing import Annotated, Any, Literal

from pydantic import Field

from companion.engine.commands import Command
from companion.engine.party import Party
from companion.engine.state import Name, Text
from companion.errors import CompanionError
from companion.recap import recaps
from companion.table.host import Host
from companion.table.vocabulary import speaker_called
from companion.talk import Utterance
from companion.web.views.world import entry_view

Id = Annotated[int, Field(ge=0, lt=2**63)]
Words = Annotated[Text, Field(min_length=1)]
Done = dict[str, Any]


def command(host: Host, command: Command) -> Done:
    return entry_view(host.decisions.do(command))


def typed(host: Host, text: Words) -> Done:
    return entry_view(host.decisions.type(text))


def say(host: Host, text: Words) -> None:
    """`Name: words` gives the line a speaker."""
    name, colon, rest = text.partition(":")
    speaker = speaker_called(name, host.campaign) if colon else None
    host.hear(Utterance(text=rest.strip(), speaker=speaker) if speaker and rest.strip() else Utterance(text=text))


def accept(host: Host, card: Id, command: Command | None = None) -> Done:
    return entry_view(host.decisions.accept(card, command))


def dismiss(host: Host, card: Id) -> Done:
    return entry_view(host.decisions.dismiss(card))


def recall(host: Host, card: Id) -> int:
    return host.decisions.recall(card).id


def move_from_line(host: Host, line: Id) -> int:
    return host.decisions.move_from_line(line).id


def undo(host: Host) -> Done:
    return entry_view(host.decisions.undo())


def settle_reminder(host: Host, reminder: Id, verdict: Literal["used", "snoozed", "closed"]) -> Done:
    return entry_view(host.decisions.settle_reminder(reminder, verdict))


def correct_line(host: Host, line: Id, text: Words, speaker: Name | None, secret: bool) -> Done:
    return entry_view(host.decisions.correct_line(line, text, speaker, secret))


def teach_name(host: Host, heard: Name, name: Name) -> Done:
    return entry_view(host.decisions.teach_name(heard, name))


def pause(host: Host, paused: bool) -> None:
    host.listening.pause(paused)


def strike(host: Host) -> int:
    return host.decisions.strike()


def delete_session(host: Host, session: Id) -> None:
    host.decisions.delete_session(session)


def edit_recap(host: Host, session: Id, kind: recaps.Kind, text: str | None, shown: str | None = None) -> None:
    campaign = host.campaign
    recaps.save_edit(campaign.ledger, campaign.pack, session, kind, text, shown)
    campaign.refresh_recaps(session)


def reset_learning(host: Host) -> None:
    host.decisions.reset_learning()


def enrol_voice(host: Host, who: Name | None) -> None:
    """The next line heard is theirs. None stops waiting for it."""
    host.seats.enrolling = who


def forget_voice(host: Host, who: Name) -> None:
    host.seats.forget(who)


def write_prose(host: Host, session: Id) -> None:
    host.campaign.write_prose(session, host.config.llm)


def configure(host: Host, section: Literal["hearing", "detection", "llm"], changes: dict[str, Any]) -> None:
    if any(isinstance(value, dict) for value in changes.values()):
        raise CompanionError("A setting is a word, a number or a list.")
    host.configure(section, changes)


def open_campaign(host: Host, name: Name) -> None:
    host.open(name)


def open_example(host: Host) -> None:
    host.open_example()


def create_campaign(host: Host, name: Name, party: Party) -> None:
    host.create(name, party)


ACTIONS = (
    command,
    typed,
    say,
    accept,
    dismiss,
    recall,
    move_from_line,
    undo,
    settle_reminder,
    correct_line,
    teach_name,
    pause,
    strike,
    delete_session,
    edit_recap,
    reset_learning,
    configure,
    open_campaign,
    open_example,
    create_campaign,
    enrol_voice,
    forget_voice,
    write_prose,
)
