"""The gain from a World's verdicts: episodes replayed as one campaign, with their labels as the verdicts."""

from collections.abc import Sequence

from bench.talk import episodes, move_of, play, remember_readings
from companion.detection.detector import Detector
from companion.detection.judge.scoring import SLACK_LINES, Labelled, Score, score
from companion.detection.learning import Feedback
from companion.detection.settings import DetectionSettings
from companion.engine.state import State
from companion.packs.loader import DEFAULT_PACK, load_pack

NEVER_ROLLED = {"Sway", "Recall Lore"}


def replay(talk: Sequence[Sequence[Labelled]], learn: bool, adds_missed: bool) -> Score:
    """Each line is scored before its verdict is given."""
    detector, total = Detector(load_pack(DEFAULT_PACK), DetectionSettings(learn=learn)), Score()
    verdicts: list[Feedback] = []
    for rows in talk:
        shown: dict[int, str] = {}
        for at, heard in enumerate(play(detector, [row.text for row in rows], State(rules=DEFAULT_PACK))):
            row, start = rows[at], max(at - SLACK_LINES, 0)
            if move := move_of(heard):
                shown[at + 1] = move
                right = any(near.allows(move) for near in rows[start : at + SLACK_LINES + 1])
                verdicts.append(Feedback(row.text, move, move if right else row.move))
            elif adds_missed and row.move and not any(row.allows(shown.get(n + 1, "")) for n in range(start, at)):
                verdicts.append(Feedback(row.text, None, row.move))
            else:
                continue
            detector.teach(verdicts)
        total += score(rows, shown)
    return total


def with_house_style(row: Labelled) -> Labelled:
    """As labelled by a World who settles some moves by talking."""
    return row.but(move=None if row.move in NEVER_ROLLED else row.move, also=tuple(set(row.also) - NEVER_ROLLED))


def main() -> None:
    _, talk = episodes(__doc__)
    remember_readings()
    print(f"{'table':30}{'feedback':26}moves found  false cards/h")
    for table, rows in (
        ("as labelled", talk),
        ("no Sway or Recall Lore", [[with_house_style(row) for row in each] for each in talk]),
    ):
        for name, *how in (("none", False, False), ("cards", True, False), ("cards and missed moves", True, True)):
            figures = replay(rows, *how).figures()
            print(f"{table:30}{name:26}{figures['recall']:11.1%}  {figures['false_cards_per_hour']:13}")


if __name__ == "__main__":
    main()
