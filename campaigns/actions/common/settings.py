"""A campaign's name, date and options, and starting one."""

from datetime import datetime
from itertools import pairwise
from typing import Any, NoReturn

import msgspec
from django.db import transaction
from msgspec.structs import replace
from rest_framework import serializers

from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL, InLog
from campaigns.engine.context import ActionContext
from campaigns.models import Campaign, Document, Member
from rules.core import clock
from rules.core.eras import era_of
from rules.core.formulas import Formula
from rules.core.world import DURATIONS, Options
from rules.percentile.creation.body import POW_DICE
from rules.registry import DEFAULT, RULESETS
from sheets.fields import Notation, Strict, choice, derived, flag, number, short_name
from sheets.serializers import StashSerializer


class RungSerializer(Strict):
    up_to = number(1, 10, help_text="The highest face of the D10 that picks this row.")
    length = Notation(Formula.parse)
    unit = choice(list(clock.UNITS))


class DurationsSerializer(Strict):
    """How long a temporary disorder lasts, from the shortest row to the longest."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: RungSerializer(required=False) for name in DURATIONS}


class OptionsSerializer(Strict):
    sanity = choice({"trait": "Trait Sanity", "classic": "Classic"})
    mythos_default = number(0, 99, help_text="The Cthulhu Mythos that a new character starts with.")
    zero_is_zero = flag(help_text="On a failed SAN check, read a ones digit of 0 as zero and not as ten.")
    pow_dice = choice({dice: dice for dice in POW_DICE})
    alternate_medicine = flag(help_text="Medicine diagnoses and treats over weeks, but gives no first aid.")
    meditation = flag(help_text="The Meditation skill is in use.")
    meditation_calms = flag(help_text="Where it is in use, Meditation also brings No Mind.")
    martial_arts = choice({"off": "Off", "basic": "Basic: ripostes, throws and disarms", "extras": "With Extras"})
    dex_rule = flag(help_text="In a fight, each 10 DEX buy a further action, or a move up by one phase.")
    off_link = flag(help_text="The party cannot reach InLink.")
    watched = serializers.ListField(child=short_name(), required=False, max_length=6, help_text="Skills on the roster.")
    dot_sanity = flag(help_text="An Endtimes campaign also keeps the dot sanity track.")
    botch = choice({"revised": "No success and any 1", "second": "More 1s than successes"})
    specialty = choice(
        {
            "reroll": "10s roll again, and new 1s are ignored",
            "reroll-cancel": "10s roll again, and new 1s cancel",
            "double": "10s count twice",
        }
    )
    durations = DurationsSerializer(required=False)


class GameTimeField(serializers.DateTimeField):
    default_error_messages = {"invalid": "Give a date and a time, such as {example:%Y-%m-%d %H:%M}."}

    def fail(self, key: str, **kwargs: Any) -> NoReturn:
        world = self.context["action"].campaign.world if "action" in self.context else DEFAULT.world()
        super().fail(key, example=world.era.first_evening, **kwargs)

    def enforce_timezone(self, value: datetime) -> datetime:
        return value.replace(tzinfo=None)  # game time has no time zone


class CampaignSerializer(Strict):
    id = derived()
    name = short_name()
    ruleset = choice(list(RULESETS), help_text="It cannot be changed later.")
    rulebook = choice(
        [name for ruleset in RULESETS.values() for name in ruleset.presets],
        help_text="The preset that its rulebook starts from. It cannot be changed later, but every row of it can.",
    )
    role = derived(serializers.CharField, help_text="keeper or player.")
    clock = GameTimeField(required=False, help_text="Game time.")
    session = derived(help_text="The number of the game session.")
    seq = derived(help_text="The sequence number of the latest event.")
    playing = derived(serializers.BooleanField, help_text="A game session is under way.")
    deleted = derived(serializers.BooleanField)
    stash = StashSerializer(read_only=True, help_text="What the party holds in common.")
    horrors = derived(serializers.ListField, child=serializers.DictField(), help_text="For keepers.")
    pinned = derived(allow_null=True, help_text="For keepers: the entry on their table.")
    options = OptionsSerializer(required=False)


class NewCampaignSerializer(CampaignSerializer):
    name = short_name(required=True)


def _merged(old: Document, patch: Document) -> Document:
    return old | {key: _merged(old[key], new) if isinstance(new, dict) else new for key, new in patch.items()}


def _settings(options: Options, patch: dict[str, Any]) -> Document:
    settings: Document = {
        "options": _merged(msgspec.json.decode(msgspec.json.encode(options)), patch.get("options", {}))
    }
    faces = [settings["options"]["durations"][name]["up_to"] for name in DURATIONS]
    if faces[-1] != 10 or any(low > high for low, high in pairwise(faces)):
        raise serializers.ValidationError({"options": ["The rows of durations must rise, and end at 10."]})
    if "clock" in patch:
        settings["clock"] = clock.from_date(patch["clock"])
    return settings | ({"name": patch["name"]} if "name" in patch else {})


def start_campaign(user: Any, data: Any) -> Member:
    """Not an `Action`, because the campaign has no log yet."""
    form = NewCampaignSerializer(data=data)
    form.is_valid(raise_exception=True)
    ruleset = RULESETS[form.validated_data.get("ruleset", DEFAULT.key)]
    preset = form.validated_data.get("rulebook", "")
    if preset and preset not in ruleset.presets:
        raise serializers.ValidationError({"rulebook": [f"“{preset}” is not a rulebook for {ruleset.name}."]})
    era = era_of(ruleset, preset)
    options = replace(ruleset.first_options, **era.first_options)
    settings = _settings(options, {"clock": era.first_evening, **form.validated_data})
    with transaction.atomic():
        campaign = Campaign.objects.create(ruleset=ruleset.key, preset=preset, **settings)
        return campaign.members.create(user=user, name=user.get_username(), is_keeper=True)


def configure(context: ActionContext, **patch: Any) -> None:
    if patch.get("ruleset", context.campaign.ruleset) != context.campaign.ruleset:
        raise serializers.ValidationError({"ruleset": ["It cannot be changed."]})
    if patch.get("rulebook", preset := context.play.world.rulebook.preset) != preset:
        raise serializers.ValidationError({"rulebook": ["The preset cannot be changed. Edit the rulebook instead."]})
    context.set(context.campaign, **_settings(context.play.world.options, patch))


CONFIGURE = Action(
    "configure",
    "Settings",
    configure,
    CampaignSerializer,
    on_character=False,
    who=Who.KEEPER,
    is_edit=True,
    own_url=True,
    roll=NO_ROLL,
    log=InLog("edits", news=False),
)
