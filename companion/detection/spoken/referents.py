"""Whom a pronoun stands for. Where it could be either of two people, it stands for neither."""

from collections.abc import Sequence

from companion.detection.spoken.people import Masked
from companion.detection.spoken.speech import OPENING, pattern, sentences
from companion.detection.strangers import INTRODUCED, describes_someone
from companion.engine.state import State
from companion.names import key, words

JUST_NAMED_LINES = 3

HE, SHE = frozenset(words("he him his himself")), frozenset(words("she her herself"))
THEY = frozenset(words("they them their"))
PRONOUNS = HE | SHE | THEY | frozenset(words("it that this"))
SECOND_PERSON = frozenset(words("you your yourself i me my myself"))
DOES_SOMETHING = pattern(rf"(?:{OPENING}|\b(?:and|but|so|then) )(@\d+)(?:'s)? (?!you|what|roll)\w")
A_THING = pattern(r"(?:the|an?|your) ")
ANOTHER = {HE: pattern(r"\bhim\b"), SHE: pattern(r"\bher(?=[.,!?]|$| (?:an?|the|to|in|on|out|up|down|off|by|with)\b)")}


class Talk:
    """What has been said up to a pronoun. The last line is the pronoun's own, as far as the pronoun."""

    def __init__(self, lines: list[str], state: State, newcomers: Sequence[str]) -> None:
        self._lines, self._state, self._newcomers = lines, state, newcomers

    def masked(self, text: str) -> Masked:
        return Masked(text, self._state, self._newcomers)

    def before_this_sentence(self) -> Talk:
        *earlier, own = self._lines
        return Talk([*earlier, *sentences(own)[:-1]], self._state, self._newcomers)

    def you(self, named_next: list[str]) -> list[str]:
        """An outcome is told to whoever made the move, unless another PC has just been named."""
        recent = self.masked(" ".join(self._lines[-JUST_NAMED_LINES - 1 :]))
        for names in [named_next, *(each.names for each in reversed(recent.mentions))]:
            if pcs := [name for name in names if self._is_pc(name)]:
                return pcs
        move = self._state.under_way or self._state.last_move
        return [move.actor] if move and move.actor else []

    def someone(self, pronoun: str) -> list[str] | None:
        """The last to have come up: empty when it is not clear who that is, and None when nobody has."""
        gender = HE if pronoun in HE else SHE if pronoun in SHE else frozenset()
        for sentence in reversed([each for line in self._lines for each in sentences(line)]):
            line = self.masked(sentence)
            # "He shouts for the guard" is still about him.
            goes_on = not gender.isdisjoint(words(sentence)[:1]) and not INTRODUCED.search(sentence)
            if names := self._candidates(line, pronoun, gender):
                together = pronoun in THEY and any(list(each.names) == names for each in line.mentions)
                return names if (len(names) == 1 or together) and not goes_on else []
            if (describes_someone(sentence) and not goes_on) or (pronoun == "it" and A_THING.match(sentence)):
                return []
        return None

    def _candidates(self, line: Masked, pronoun: str, gender: frozenset[str]) -> list[str]:
        """The World calls a PC "you", so one is "he" or "she" only just after being told of by name."""
        acting = line.named_in(" ".join(DOES_SOMETHING.findall(line.text)))
        if pronoun in PRONOUNS - gender - THEY or (gender and ANOTHER[gender].search(line.text)):
            acting = []
        fitting = [name for name in line.names if not pronoun or name in acting or not self._is_pc(name)]
        return list(dict.fromkeys(name for name in fitting if not (gender and self._is_thing(name))))

    def _is_pc(self, name: str) -> bool:
        return key(name) in self._state.characters

    def _is_thing(self, name: str) -> bool:
        entity = self._state.entities.get(key(name))
        return entity is not None and entity.kind != "npc"
