"""Steps, in words."""

import tomllib
from importlib.resources import files

from rules.play import Step
from rules.sheet import Effect

SENTENCES: dict[str, str] = {
    f"{topic}.{name}": text
    for topic, texts in tomllib.loads(files("rules").joinpath("sentences.toml").read_text("utf-8")).items()
    for name, text in texts.items()
}


def sentence(step: Step) -> str:
    return SENTENCES[step.key].format_map(step.args)


def described(effect: Effect) -> str:
    return SENTENCES[f"effect.{effect.kind}"].format(about=effect.about, amount=effect.amount)
