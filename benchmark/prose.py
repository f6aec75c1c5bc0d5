"""Journal entries with the word frequencies of real prose: a few common words, and a long tail of rare ones."""

from itertools import accumulate
from random import Random

COMMON = ["the", "of", "and", "a", "to", "in", "was", "door", "night", "lamp", "road"]
RARE = "ambergris"


def entries(count):
    """Each has a title, and about 4,000 characters of text with links and a secret."""
    chance = Random(1)
    words = COMMON + ["".join(chance.choices("etaoinshrdlcumwfgyp", k=chance.randint(3, 10))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def some(length):
        return " ".join(chance.choices(words, cum_weights=weights, k=length))

    for number in range(count):
        text = "".join(f"{some(70)} [[Entry {chance.randrange(count)}]].\n\n" for _ in range(8))
        yield f"Entry {number}", f"{text}{RARE if number == 1 else ''}\n\n> [!secret]\n> {some(40)}"
