"""A character's line in the log, put together from the templates of its results.

A result's template is `<its ruleset's folder>/log/<its tag>.html`. It has a macro for each place in the line that it
fills, of those that `headline` in `log/macros.html` asks for. Each macro takes the result and the `Headline`.
One more, `offers`, draws buttons below the line, and also takes the `LogEntry`.
"""

from typing import Any

from jinja2 import Environment, pass_environment
from markupsafe import Markup

from campaigns.log.log_entries import Line
from rules.core.results import Attempt, Result, find, rulings_in
from rules.registry import RESULTS

# The roll comes first in a line, and the rest as their ruleset lists them.
ORDER = sorted(RESULTS, key=lambda kind: not issubclass(kind, Attempt))
SPACE = Markup(" ")


def template_of(kind: type[Result]) -> str:
    folder = kind.__module__.split(".")[1]
    return f"{folder}/log/{kind.__struct_config__.tag}.html"


class Headline:
    def __init__(self, env: Environment, line: Line) -> None:
        results = sorted((each for each in line.results if each.in_headline), key=lambda each: ORDER.index(type(each)))
        self.id, self.replaced = line.id, line.replaced
        self.by_tag = {each.__struct_config__.tag: each for each in results}
        self.rulings = rulings_in(line.results)
        self.attempted = find(results, Attempt) is not None
        self.heading = next(filter(None, (each.heading(results) for each in results)), "")
        self.dot = "· " if self.heading else ""  # between the heading and what follows it
        self.tone = next(filter(None, (each.tone for each in reversed(results))), "")
        self._templates = [(each, vars(env.get_template(template_of(type(each))).module)) for each in results]

    def draw(self, place: str, *more: Any) -> str:
        drawn = [macros[place](each, self, *more) for each, macros in self._templates if place in macros]
        return SPACE.join(drawn) if drawn else ""


@pass_environment
def headline_of(env: Environment, line: Line) -> Headline:
    return Headline(env, line)
