"""Dice that fall the same way each time that a test runs, so that none passes or fails by chance."""

import os
from random import Random

from campaigns.engine.chance import CHANCE


def seed_dice():
    """From the running test's name, which a server that it starts inherits. Set TEST_SEED to try other dice."""
    chance = Random(os.getenv("PYTEST_CURRENT_TEST", "") + os.getenv("TEST_SEED", ""))
    CHANCE.getrandbits, CHANCE.random = chance.getrandbits, chance.random
