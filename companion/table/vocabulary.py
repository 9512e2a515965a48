"""The names that talk is heard by."""

from companion.engine.mentions import named_in, who_is
from companion.engine.state import Character, Sheet
from companion.hearing.names import Names
from companion.names import key
from companion.table.campaign import Campaign

SCENE_LINES = 30


def names_in_play(campaign: Campaign) -> list[Names]:
    """Only the first few fit in Whisper's prompt: the party, whoever was named lately, then the World's own words."""
    state = campaign.state
    talk = " / ".join(line.text for line in reversed(campaign.ledger.lines.latest(state.session, SCENE_LINES)))
    entities, pcs = dict(reversed(state.entities.items())), state.characters.values()
    in_scene = [entities.pop(key(name)) for name in named_in(talk, state) if key(name) in entities]
    plain = [*(pc.player for pc in pcs if pc.player), campaign.pack.hourglass_title, "tag"]
    plain += [hourglass.name for hourglass in state.hourglasses.values()]
    return [*map(_names, [*pcs, *in_scene]), *(Names(name=name) for name in plain), *map(_names, entities.values())]


def names_to_read_aloud(campaign: Campaign) -> list[Names]:
    """For the table check, which a player reads: the party, then the people who are no secret."""
    state = campaign.state
    known = [each for each in state.entities.values() if each.kind == "npc" and not each.secret]
    return [*map(_names, [*state.characters.values(), *known])]


def speaker_called(name: str, campaign: Campaign) -> str | None:
    """The game master's title, or the PC who goes by this name or has this player. One who plays several is no PC."""
    state, title = campaign.state, campaign.pack.gm_title
    if key(name) == key(title):
        return title
    if isinstance(called := who_is(name, state), Character) and key(called.player or "") != key(name):
        return called.name
    played = [pc for pc in state.characters.values() if pc.player and key(pc.player) == key(name)]
    return None if not played else played[0].name if len(played) == 1 else played[0].player


def _names(someone: Sheet) -> Names:
    return Names(name=someone.name, aliases=someone.aliases)
