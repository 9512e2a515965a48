"""The names that hearing should listen for."""

from companion.engine.mentions import named_in
from companion.engine.state import Sheet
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


def _names(someone: Sheet) -> Names:
    return Names(name=someone.name, aliases=someone.aliases)
