"""What views say of themselves in the OpenAPI schema: parameters, and serializers that only document responses."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, extend_schema_serializer, inline_serializer
from rest_framework import serializers as s

from campaigns.log.log_reading import KINDS

Method = TypeVar("Method", bound=Callable[..., Any])
DOCUMENTED: dict[Callable[..., Any], dict[str, Any]] = {}


def documented(**arguments: Any) -> Callable[[Method], Method]:
    """`extend_schema`, put off until a schema is asked for. Applying it loads the whole generator, some 5 MiB."""

    def note(method: Method) -> Method:
        DOCUMENTED[method] = arguments
        return method

    return note


AFTER = OpenApiParameter("after", int, description="Start after this id, or for events this sequence number.")
AS = OpenApiParameter("as", str, description="For a keeper: answer as the member with this name would be answered.")
DELETED = OpenApiParameter(
    "deleted", bool, description="The deleted ones, which can be restored, in place of the rest."
)
LOG_FILTERS = [
    OpenApiParameter("character", int),
    OpenApiParameter("kind", str, enum=list(KINDS)),
    OpenApiParameter("session", int),
]
PREVIEW = OpenApiParameter("preview", bool, description="Save nothing, and only say what would change.")
KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A retry with the same key is not carried out again."
)


class RollSerializer(s.Serializer):
    def get_fields(self) -> dict[str, s.Field]:
        return {"sides": s.IntegerField(), "value": s.IntegerField(), "for": s.CharField(), "typed": s.BooleanField()}


class ChangeSerializer(s.Serializer):
    record = s.ChoiceField(["character", "campaign", "member", "event", "request", "entry", "session"])
    id = s.IntegerField()
    path = s.CharField()
    before = s.JSONField(allow_null=True)
    after = s.JSONField(allow_null=True)


class LineSerializer(s.Serializer):
    id = s.IntegerField(allow_null=True, help_text="null for a hidden NPC.")
    name = s.CharField()
    result = s.DictField()
    replaced = s.BooleanField(help_text="A later correction has taken the place of this result.")


class EventSerializer(s.Serializer):
    id = s.IntegerField()
    seq = s.IntegerField()
    action = s.CharField()
    by = s.CharField()
    audience = s.ChoiceField(["public", "private", "secret", "keepers"])
    clock = s.CharField()
    session = s.IntegerField()
    characters = LineSerializer(many=True)
    rolls = RollSerializer(many=True)
    result = s.DictField()
    steps = s.ListField(child=s.CharField())
    changes = ChangeSerializer(many=True)
    cites = s.IntegerField(allow_null=True)
    corrects = s.IntegerField(allow_null=True, help_text="The event whose result it replaces.")
    answers = s.IntegerField(allow_null=True, help_text="The request that it answers.")
    undone = s.BooleanField()


class RequestSerializer(s.Serializer):
    id = s.IntegerField()
    character = s.IntegerField()
    name = s.CharField()
    action = s.CharField()
    title = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    waits_for = s.ChoiceField(["keeper", "player"])
    roll = s.DictField(allow_null=True, help_text="What is rolled, and its chance or its pool and difficulty.")
    choices = s.ListField(child=s.DictField(), help_text="For a hit: each defence, its chance, and its `answer`.")
    inputs = s.DictField(required=False, help_text="Not shown to a player who is asked.")


class PreviewSerializer(s.Serializer):
    chance = s.IntegerField(allow_null=True)
    steps = s.ListField(child=s.CharField())


class TimeSerializer(s.Serializer):
    phase = s.IntegerField()
    dex = s.IntegerField()
    kind = s.ChoiceField(["normal", "further", "strike"])


class TurnSerializer(s.Serializer):
    turn = s.CharField(allow_null=True, help_text="What next-turn and end-turn call it, if it is yours to end.")
    character = s.IntegerField()
    name = s.CharField()
    phase = s.IntegerField()
    dex = s.IntegerField(allow_null=True, help_text="null for a sheet that you cannot read.")
    done = s.BooleanField()


class CombatantSerializer(s.Serializer):
    """All that follows `down` is for its player and the keepers."""

    character = s.IntegerField()
    name = s.CharField()
    kind = s.CharField()
    down = s.BooleanField()
    dex = s.IntegerField(required=False, help_text="As it counts in the order; in a chronicle, the initiative.")
    halved = s.ListField(child=s.CharField(), required=False)
    guard = s.CharField(required=False)
    blocks = s.IntegerField(required=False)
    surge = s.BooleanField(required=False)
    holding = s.CharField(required=False)
    turn = s.CharField(required=False, allow_null=True, help_text="Their next, for end-turn.")
    out_of_time = s.BooleanField(required=False, help_text="They are dying, and were not saved in time.")
    left = TimeSerializer(many=True, required=False)
    if_moved_up = TimeSerializer(many=True, required=False, allow_null=True, help_text="What would be left instead.")


class FightSerializer(s.Serializer):
    round = s.IntegerField(help_text="0: there is no fight.")
    quick_thinking = s.BooleanField()
    now = TurnSerializer(allow_null=True)
    turns = TurnSerializer(many=True)
    combatants = CombatantSerializer(many=True)


class SecretSerializer(s.Serializer):
    key = s.CharField(help_text="For `reveal-secret`. It changes with the passage's words.")
    text = s.CharField()
    revealable = s.BooleanField()


class LinkSerializer(s.Serializer):
    type = s.ChoiceField(["entry", "character"])
    id = s.IntegerField()
    title = s.CharField()


class LearnedSerializer(s.Serializer):
    clock = s.CharField(help_text="Game time.")
    session = s.IntegerField()
    shown_by = s.CharField(allow_null=True, help_text="The player who passed it on. null: it came from a keeper.")


class OwnLearnedSerializer(LearnedSerializer):
    may_show = s.BooleanField(help_text="It is a clue that you found, and not everyone has it.")


class FindSerializer(LearnedSerializer):
    reader = s.CharField(allow_null=True, help_text="null: everyone.")


class LeadSerializer(LinkSerializer):
    last_way = s.BooleanField(help_text="The clue is unfound, and no other unfound clue leads there.")


class ClueSerializer(s.Serializer):
    id = s.IntegerField()
    title = s.CharField()
    found = FindSerializer(many=True)
    leads = LeadSerializer(many=True)


class StressSerializer(s.Serializer):
    character = s.IntegerField()
    why = s.CharField()


class EntryNoteSerializer(s.Serializer):
    id = s.IntegerField()
    author = s.CharField()
    written = s.CharField(help_text="In game time.")
    text = s.CharField()
    editable = s.BooleanField()


class EntrySerializer(s.Serializer):
    id = s.IntegerField(allow_null=True, help_text="null only for a new entry in an import's preview.")
    campaign = s.IntegerField()
    title = s.CharField()
    text = s.CharField(help_text="The Markdown that you may read.")
    public_text = s.CharField(required=False, help_text="What mere readers get. For editors, and not in lists.")
    secrets = SecretSerializer(many=True, required=False, help_text="For editors, and not in lists.")
    author = s.CharField()
    kind = s.ChoiceField(["note", "place", "clue", "handout"])
    folder = s.CharField(required=False, help_text="For its author and keepers, as are its tags and aliases.")
    tags = s.ListField(child=s.CharField(), required=False)
    aliases = s.ListField(child=s.CharField(), required=False)
    links = LinkSerializer(many=True, required=False, help_text="Those that you may follow. A list leaves them out.")
    backlinks = LinkSerializer(many=True, required=False)
    written = s.CharField(help_text="In game time. For a mere reader: when they learned of it.")
    learned = OwnLearnedSerializer(required=False, allow_null=True, help_text="For a mere reader.")
    found = FindSerializer(many=True, required=False, help_text="For its editors: who has it, and since when.")
    due = s.CharField(required=False, allow_null=True, help_text="In game time. For keepers.")
    notes = EntryNoteSerializer(many=True, required=False, help_text="Not in lists.")
    clues = ClueSerializer(many=True, required=False, help_text="Those that link here. For keepers, and not in lists.")
    pictures = s.ListField(child=s.CharField())
    pdf = s.CharField(allow_null=True, help_text="The address of its PDF, if it has one.")
    audience = s.ChoiceField(["keepers", "chosen", "all"], required=False, help_text="For its author and keepers.")
    readers = s.ListField(child=s.CharField(), required=False)


class PointSerializer(s.Serializer):
    value = s.IntegerField()
    state = s.CharField(allow_null=True)
    cause = s.CharField()
    broke = s.BooleanField()
    session = s.IntegerField(allow_null=True)
    downtime = s.BooleanField(help_text="It lies in the downtime after that session.")
    clock = s.CharField(allow_null=True)
    event = s.IntegerField(allow_null=True)


class TallySerializer(s.Serializer):
    """SAN, T.S. (`_dots`) and P.S. (`_permanent`). First and last are null unless the caller knows every change."""

    id = s.IntegerField()
    name = s.CharField()
    broke = s.ListField(child=s.DictField(), help_text="Each has `how` and `cause`.")
    derangements = s.DictField(child=s.IntegerField(), help_text="By name: dots gained, or if negative eased.")
    dots_owed = s.IntegerField()
    humanity = s.IntegerField(help_text="Dots gained, or if negative lost. Bought dots are in `improved`.")
    improved = s.DictField(child=s.IntegerField(), help_text="By name: skill points gained, or dots bought.")
    experience = s.IntegerField(help_text="Awarded, in a chronicle.")
    died = s.BooleanField()

    def get_fields(self) -> dict[str, s.Field]:
        return super().get_fields() | {
            key + suffix: s.IntegerField(allow_null=key in ("first", "last"))
            for suffix in ("", "_dots", "_permanent")
            for key in ("first", "lost", "gained", "last")
        }


class RecapSerializer(s.Serializer):
    session = s.IntegerField()
    title = s.CharField()
    previously = s.CharField(help_text="Markdown. Only a keeper gets its secret passages.")
    found = inline_serializer("FoundEntry", {"id": s.IntegerField(), "title": s.CharField()}, many=True)
    met = inline_serializer("MetCharacter", {"id": s.IntegerField(), "name": s.CharField()}, many=True)
    rolls = s.IntegerField()
    characters = TallySerializer(many=True)
    best = s.ListField(child=s.DictField())
    worst = s.ListField(child=s.DictField())
    downtime = inline_serializer("RecapDowntime", {"characters": TallySerializer(many=True)}, allow_null=True)


class NeedsSerializer(s.Serializer):
    needs = inline_serializer("NeededDie", {"sides": s.IntegerField(), "for": s.CharField()})


class BlockedSerializer(s.Serializer):
    detail = s.CharField()
    too_many = s.BooleanField(required=False, help_text="More than can be undone together. Only some are listed.")
    blocked_by = s.ListField(child=s.IntegerField(), required=False)


class InviteSerializer(s.Serializer):
    id = s.IntegerField()
    code = s.CharField(required=False, help_text="Not for a read-only token.")
    url = s.CharField(required=False, help_text="Not for a read-only token.")
    expires = s.DateTimeField()


class MemberSerializer(s.Serializer):
    id = s.IntegerField()
    name = s.CharField()
    role = s.ChoiceField(["keeper", "player"])
    connected = s.BooleanField(required=False, help_text="For keepers: whether they have a page or a stream open.")


@cache
def listed(item: type[s.Serializer]) -> Any:
    name = item.__name__.removesuffix("Serializer") + "Page"
    fields = {"results": item(many=True), "next": s.CharField(allow_null=True)}
    return extend_schema_serializer(many=False)(type(name, (s.Serializer,), fields))
