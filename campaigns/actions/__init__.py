"""Every action, in one list. To add a rule: write its function, give it a record, and list the record here."""

from rest_framework.exceptions import NotFound

from campaigns.action import Action
from campaigns.actions import (
    care,
    characters,
    checks,
    clock,
    creation,
    dot_sanity,
    events,
    growth,
    magic,
    members,
    minds,
    pools,
    sanity,
    settings,
    states,
)

# A sheet's menus keep this order.
ACTIONS = [
    checks.SKILL_CHECK,
    checks.COMBINED_ROLL,
    checks.OPPOSED_ROLL,
    checks.RESISTANCE,
    checks.ROLL,
    checks.TABLE_ROLL,
    sanity.SAN_CHECK,
    sanity.GROUP_SAN_CHECK,
    sanity.REGAIN_ORDER,
    states.STATE_SHIFT,
    states.CHANGE_STATE,
    states.TRAIT_TEST,
    states.ACT_NORMAL,
    sanity.LOSE_SAN,
    sanity.REWARD_SAN,
    states.ACT_AGAINST,
    states.SHIFT_TRAIT,
    sanity.SET_DISORDER,
    sanity.END_EFFECT,
    care.STAY_UP,
    care.WOUND,
    care.FIRST_AID,
    care.WEEK_OF_HEALING,
    care.PSYCHOANALYSIS,
    care.DEEP_THERAPY,
    growth.REHABILITATE,
    growth.DEVELOP,
    growth.END_SESSION,
    minds.OBSERVE,
    minds.READ_AT_A_GLANCE,
    minds.ANALYSE,
    minds.HYPNOTISE,
    minds.REPROGRAM,
    minds.CURE,
    minds.STUDY_SUBJECT,
    minds.READ_CORPSE,
    magic.CAST,
    magic.STUDY,
    pools.POOL_ROLL,
    pools.RESISTED_ROLL,
    pools.EXTENDED_ROLL,
    pools.TAKE_DAMAGE,
    pools.MARK_HEALTH,
    dot_sanity.SANITY_LOSS,
    dot_sanity.GROUP_SANITY_LOSS,
    dot_sanity.RATIONALIZE,
    dot_sanity.RECOVER,
    dot_sanity.PLACE_DOT,
    dot_sanity.RESIST_DERANGEMENT,
    dot_sanity.TREAT_DERANGEMENT,
    dot_sanity.DEGENERATION,
    dot_sanity.LOSE_HUMANITY,
    characters.CREATE,
    creation.RANDOM_CHARACTER,
    creation.ROLL_CHARACTERISTICS,
    creation.SET_AGE,
    creation.CHOOSE_OCCUPATION,
    creation.ENTER_PLAY,
    characters.EDIT,
    characters.ADJUST,
    characters.SET_PORTRAIT,
    characters.CLAIM,
    characters.DELETE,
    clock.ADVANCE_CLOCK,
    clock.NEXT_MORNING,
    clock.END_SCENE,
    settings.CONFIGURE,
    members.JOIN,
    events.REVEAL,
]

RULES = {action.slug: action.rule for action in ACTIONS if action.rule}
ROUTED = {(action.on_character, action.slug): action for action in ACTIONS if action.routed}
EDITS = frozenset(action.slug for action in ACTIONS if action.by_hand)


def find(slug: str, *, on_character: bool) -> Action:
    try:
        return ROUTED[on_character, slug]
    except KeyError:
        raise NotFound("There is no such action.") from None
