"""Every action, in one list. To add a rule: write its function, give it a record, and list the record here."""

from rest_framework.exceptions import NotFound

from campaigns.action import Action
from campaigns.actions import characters, checks, clock, events, members, sanity, settings

ACTIONS = [
    checks.SKILL_CHECK,
    checks.RESISTANCE,
    checks.ROLL,
    checks.TABLE_ROLL,
    sanity.SAN_CHECK,
    sanity.GROUP_SAN_CHECK,
    sanity.SET_DISORDER,
    characters.CREATE,
    characters.EDIT,
    characters.ADJUST,
    characters.SET_PORTRAIT,
    characters.ENTER_PLAY,
    characters.CLAIM,
    characters.DELETE,
    clock.ADVANCE_CLOCK,
    clock.NEXT_MORNING,
    clock.END_SCENE,
    settings.CONFIGURE,
    members.JOIN,
    events.REVEAL,
]

ROUTED = {(action.on_character, action.slug): action for action in ACTIONS if action.routed}
EDITS = frozenset(action.slug for action in ACTIONS if action.by_hand)


def find(slug: str, *, on_character: bool) -> Action:
    try:
        return ROUTED[on_character, slug]
    except KeyError:
        raise NotFound("There is no such action.") from None
