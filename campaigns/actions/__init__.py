"""Every action. One that is defined at the top level of a module in these folders needs no other listing."""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules

from django.core.exceptions import ImproperlyConfigured
from rest_framework.exceptions import NotFound

from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import InLog
from campaigns.models.log import UNDO
from rules.core.world import World

# The folders that each ruleset plays, by its key.
FOLDERS = {
    "endtimes": ("common", "percentile", "dot_sanity"),
    "storyteller": ("common", "storyteller", "dot_sanity"),
}
# The folders that a campaign's options can switch off, each with a test of whether it is on.
SWITCHES: dict[str, Callable[[World], bool]] = {"dot_sanity": lambda world: world.dots}


def _defined_in(folder: str) -> Iterator[Action]:
    package = import_module(f"{__name__}.{folder}")
    for module in iter_modules(package.__path__, f"{package.__name__}."):
        yield from (each for each in vars(import_module(module.name)).values() if isinstance(each, Action))


def _discover() -> tuple[list[Action], dict[tuple[bool, str], str]]:
    """The actions in the order of the menus, and the folder of each."""
    found, folders = [], {}
    for folder in dict.fromkeys(chain(*FOLDERS.values())):
        for action in _defined_in(folder):
            if action.key in folders:
                raise ImproperlyConfigured(
                    f"Two modules hold an action called “{action.slug}”. To use another's action, import its module."
                )
            folders[action.key] = folder
            found.append(action)
    return sorted(found, key=lambda action: action.page.order), folders


ACTIONS, _FOLDER_OF = _discover()
BY_SLUG = {action.slug: action for action in ACTIONS}  # for a stored event, which has only the slug
ROUTED = {action.key: action for action in ACTIONS if not action.own_url}
RULES = {action.slug: action.rule for action in ACTIONS if action.rule}
PREMISED = frozenset(action.slug for action in ACTIONS if action.needs.premise or action.needs.effort == "action")
EDITS = frozenset(action.slug for action in ACTIONS if action.is_edit and action.who is not Who.KEEPER)

# The engine also logs events of its own, which have no `Action` here.
_IN_LOG = {UNDO: InLog("edits"), "ask": InLog(news=False)} | {action.slug: action.log for action in ACTIONS}


def find(slug: str, *, on_character: bool) -> Action:
    try:
        return ROUTED[on_character, slug]
    except KeyError:
        raise NotFound("There is no such action.") from None


def is_played(action: Action, world: World) -> bool:
    """The engine's own actions, such as undo, are in no folder and are played everywhere."""
    if not (folder := _FOLDER_OF.get(action.key)):
        return True
    if folder not in FOLDERS[world.ruleset.key] or (folder in SWITCHES and not SWITCHES[folder](world)):
        return False
    return not action.part_of or world.plays(action.part_of)


def in_log(slug: str) -> InLog:
    return _IN_LOG.get(slug) or InLog()
