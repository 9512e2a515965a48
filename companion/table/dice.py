"""The companion's own dice."""

import random


def roll_die(sides: int) -> int:
    return random.SystemRandom().randint(1, sides)
