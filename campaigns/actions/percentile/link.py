"""Work InLink."""

from campaigns.actions.builders import played
from campaigns.actions.percentile.checks import a_fraction, a_modifier, state_effect
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from rules.percentile.skills import link
from rules.percentile.skills.catalogue import LISE
from sheets.fields import choice, line


class SearchInputs(Inputs):
    task = choice({key: f"{task.words}: {task.length} {task.unit}" for key, task in link.TASKS.items()})
    about = line(label="Looking for", style=styled(placeholder="The clinic's patient list"))
    modifier = a_modifier()
    fraction = a_fraction()
    effect = state_effect(LISE, only=["half", "focus", "surge"])


LONG_SEARCH = Action(
    "long-search",
    "A long LiSe search",
    played(link.search),
    SearchInputs,
    who=Who.PLAYER,
    needs=Needs(effort="check"),
    roll=Rolling(odds=True),
    page=OnPage(menu="rolls", order=60, offered_if=link.is_linked),
    log=InLog("rolls"),
    part_of="link",
    rule="skills.md#lise-and-the-link",
    says="{who} searches InLink for {about|something hard to find}.",
    help="For what is secure, scattered or must go unnoticed. It always takes a roll, and hours or days.",
)
