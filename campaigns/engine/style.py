"""How a form draws an input. It goes in the serializer field's `style`, which `web/dialogs/forms.py` reads."""

from collections.abc import Callable
from typing import Any, TypedDict, Unpack, cast

from rest_framework.serializers import Field

from campaigns.visibility.viewer import Viewer
from rules.core.world import World

# These are given the sheet (None on a form for the whole table), and what has been filled in so far.
Condition = Callable[[Any, World, Any], Any]
Choices = Callable[[Viewer, Any, Any], dict[str, str]]


class Style(TypedDict, total=False):
    # Whether and where it appears
    keepers_only: bool  # only keepers see it, and only they may send it, over REST too
    shown_if: Condition
    hidden: bool  # the link to the form has filled it in
    folded: bool  # under "More"
    last: bool  # after the action's own fields
    refreshes_form: bool  # other fields depend on it, so a change fetches the form again

    # What it offers
    placeholder: str
    choices: Choices  # for this character; the rule still checks what comes back
    suggestions: Choices  # the same, for a field that takes any text
    as_buttons: bool  # each choice is a button that sends the form
    chips: list[str]  # show all choices at once, as chips, with these selected at first
    selects: int  # a list is filled from this many selects

    # For a field that names characters
    starts_ticked: bool  # False: a list starts with nobody chosen
    with_npcs: bool  # a list offers everyone who is not in the fight, and not only the party
    opponents_only: bool  # in a fight it offers the other combatants, with the last target chosen
    nobody_label: str  # what to call choosing nobody
    own_role: str  # what the sheet's own character is to the one chosen, such as "Healer"
    own_chance: Callable[..., None]  # states the chance from the actor's sheet alone, while approval is awaited


def styled(**style: Unpack[Style]) -> dict[str, Any]:
    """A checked `Style`, as the plain dictionary that DRF takes."""
    return dict(style)


def style_of(field: Field) -> Style:
    return cast(Style, field.style)
