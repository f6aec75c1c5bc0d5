"""Where the server's dice come from: the operating system, so that no roll can be worked out from earlier ones."""

from random import SystemRandom

CHANCE = SystemRandom()
