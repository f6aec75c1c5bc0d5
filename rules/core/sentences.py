"""Turning the steps that a rule logs into sentences."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import groupby

from rules.core.play import Step
from rules.core.sheet import Effect
from rules.core.world import World


def sentences_in(package: Traversable) -> Iterator[tuple[str, str]]:
    """The keys and texts of every folder's `sentences.toml`, so that a ruleset can keep its own."""
    for folder in package.iterdir():
        if (file := folder / "sentences.toml").is_file():
            for topic, texts in tomllib.loads(file.read_text("utf-8")).items():
                yield from ((f"{topic}.{name}", text) for name, text in texts.items())


SENTENCES = dict(sentences_in(files("rules")))
USUAL_ARGS = {"share": "a fifth"}  # for events that were stored before their sentence had this argument
SHARES = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth", 10: "a tenth"}


def share(divisor: int) -> str:
    return SHARES.get(divisor, f"1/{divisor}")


def worded(text: str, world: World) -> str:
    """Swap in the ruleset's terms, such as "Storyteller" for "keeper". Never pass it text that a user typed."""
    words = world.ruleset.words
    return re.sub("|".join(words), lambda word: words[word[0]], text) if words else text


def sentence(step: Step, world: World) -> str:
    return worded(SENTENCES[step.key], world).format_map(USUAL_ARGS | step.args)


def described(effect: Effect) -> str:
    return SENTENCES[f"effect.{effect.kind}"].format(about=effect.about, amount=effect.amount)


def sentences(steps: list[Step], names: dict[int, str], world: World, *, of_a_group: bool = False) -> list[str]:
    """Where steps are about several characters, or one of a group, each run of them starts with its name."""
    several = of_a_group or len({step.whose for step in steps} - {None}) > 1
    return [
        f"{names[whose]}: {sentence(step, world)}" if several and whose and not index else sentence(step, world)
        for whose, run in groupby(steps, lambda step: step.whose)
        for index, step in enumerate(run)
    ]
