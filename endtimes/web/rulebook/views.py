"""The rulebook's page, and the dialogs in which a keeper changes it."""

import re
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.actions.common.rulebook import EDIT_RULEBOOK, previewed
from campaigns.engine.perform import perform
from campaigns.rulebook import files
from campaigns.rulebook.serializers import RulebookSerializer, TableRowsField
from campaigns.rulebook.wording import NOUNS
from campaigns.visibility.viewer import Viewer
from endtimes.web.dialogs.actions import perform_and_show
from endtimes.web.dialogs.forms import Control
from endtimes.web.errors import sentences
from endtimes.web.live_pages import render_page
from endtimes.web.rulebook.contexts import PARTS
from rules.core import random_tables
from rules.core.rulebook import FIGURES, Row, Rulebook, whole_row
from rules.core.sheet import plain
from rules.core.world import World
from sheets.fields import Json

RARE = {"marginal", "offline", "illegal", "informative", "start", "small", "malfunction"}
OF_OPTIONAL_RULES = {
    "marginal": "backgrounds",
    "offline": "backgrounds",
    "illegal": "citizenship",
    "informative": "link",
    "reputation": "reputations",
}
LABELS = {
    "mp": "MP",
    "pow": "POW",
    "san": "SAN",
    "bonus": "Damage bonus",
    "automatic": "Fires bursts",
    "dots": "Starts at",
}
FIREARM_HELP = (
    "More than 0 makes it a firearm: no damage bonus, and all but shotguns impale. You can change that later."
)
TABLE_HELP = "One result a line. Start lines with ranges, such as 1-3, to make some likelier."


@require_safe
def page(request: HttpRequest, id: int) -> HttpResponse:
    return render_page(request, "rulebook", Viewer.of(request.user, pk=id))


def _keeper(request: HttpRequest, id: int) -> Viewer:
    viewer = Viewer.of(request.user, pk=id)
    viewer.require_keeper("change the rulebook")
    return viewer


def _fields(part: str, world: World) -> dict[str, serializers.Field]:
    source: Any = RulebookSerializer().fields[part]
    fields = (source if part in FIGURES else source.child).fields
    left_out = ("id", "remove", *(world.ruleset.rulebook_rules.unused if part == "weapons" else ()))
    left_out += tuple(name for name, rule in OF_OPTIONAL_RULES.items() if rule in world.left_out)
    return {name: field for name, field in fields.items() if name not in left_out and not field.read_only}


def _shown(field: serializers.Field, value: Any) -> list[str]:
    """A value as its control holds it."""
    if isinstance(field, TableRowsField):
        return [random_tables.as_lines(value)]
    if isinstance(field, serializers.BooleanField):
        return ["on"] if value else []
    return value if isinstance(value, list) else ["" if value is None else str(value)]


def _control(name: str, field: serializers.Field, values: list[str], book: Rulebook, errors: Any) -> Control:
    label, faults = LABELS.get(name, str(field.label)), list(sentences(errors.get(name, [])))
    control = Control(
        name, "text", label, str(field.help_text or ""), name == "name", values, faults, rare=name in RARE
    )
    match field:
        case TableRowsField():
            control.kind, control.help = "lines", TABLE_HELP
        case serializers.ListField():
            listed = [row["name"] for row in book.contents[name].values()]
            control.kind, control.choices = "names", {it: it for it in (*values, *listed) if it}
        case serializers.BooleanField():
            control.kind = "checkbox"
        case serializers.ChoiceField():
            control.kind, control.choices = "radios", {str(key): str(text) for key, text in field.choices.items()}
        case serializers.IntegerField():
            control.kind, control.attrs = "number", {"min": field.min_value, "max": field.max_value}
        case _ if field.style.get("long"):
            control.kind = "lines"
        case _ if name == "skill":
            control.choices = {it: it for it in book.spellings.values()}
    return control


def _changes(world: World, part: str, sent: QueryDict) -> Row:
    """Only the fields that differ from what the form was drawn with, so that it cannot undo another keeper's change."""
    found: Row = {}
    blank = whole_row(part, {"name": ""})
    for name, field in _fields(part, world).items():
        values = [value.strip() for value in sent.getlist(name)]
        values += filter(None, (it.strip() for it in re.split(r",(?![^(]*\))", sent.get(f"more-{name}", ""))))
        if values == [value.strip() for value in sent.getlist(f"was-{name}")]:
            continue
        if isinstance(field, serializers.BooleanField):
            found[name] = bool(values)
        elif isinstance(field, serializers.ListField) and not isinstance(field, TableRowsField):
            found[name] = values
        else:
            found[name] = "".join(values) or blank[name]
    return found


def _edit(world: World, part: str, sent: QueryDict) -> Json:
    if part in FIGURES:
        return {part: _changes(world, part, sent)}
    if "remove" in sent:
        return {part: [{"id": sent.get("id"), "remove": True}]}
    changes: Row = _changes(world, part, sent) if "restore" not in sent else {"name": sent["restore"]}
    if sent.get("id"):
        return {part: [changes | {"id": sent["id"]}]}
    if plain(changes.get("name", "")) in {plain(row["name"]) for row in world.rulebook.contents[part].values()}:
        raise ValidationError({part: [{"name": [f"“{changes['name']}” is in the list already."]}]})
    return {part: [changes]}


def _form(request: HttpRequest, viewer: Viewer, part: str, errors: Any = None) -> HttpResponse:
    book, fields, sent = viewer.campaign.world.rulebook, _fields(part, viewer.campaign.world), request.POST
    id = (sent or request.GET).get("id", "")
    row = (
        book.contents[part] if part in FIGURES else book.contents[part].get(id) if id else whole_row(part, {"name": ""})
    )
    if row is None and not errors:
        raise Http404
    if errors:
        was = {name: sent.getlist(f"was-{name}") for name in fields}
        now = {name: sent.getlist(name) for name in fields}
    else:
        was = now = {name: _shown(field, row and row.get(name)) for name, field in fields.items()}
    own = (errors or {}).get(part, {})
    own = own[0] if isinstance(own, list) or 0 in own else own
    own = own if isinstance(own, dict) else {}
    controls = [_control(name, field, now[name], book, own) for name, field in fields.items()]
    if not id and "bonus" in fields:
        next(control for control in controls if control.name == "holds").help = FIREARM_HELP
    placed = {message for control in controls for message in control.errors}
    context = {
        "heading": PARTS[part].title if part in FIGURES else row["name"] if id and row else f"A new {NOUNS[part]}",
        "about": viewer.campaign.worded(PARTS[part].about),
        "id": id,
        "controls": controls,
        "was": was,
        "sent": sent,
        "errors": [message for message in sentences(errors or []) if message not in placed],
    }
    return render(request, "rulebook/row.html", context, status=400 if errors else 200)


@require_http_methods(["GET", "POST"])
def row(request: HttpRequest, id: int, part: str) -> HttpResponse:
    """Adds, changes or removes one row, or changes one group of figures."""
    viewer = _keeper(request, id)
    world = viewer.campaign.world
    if part not in world.ruleset.rulebook_parts:
        raise Http404
    if request.method == "GET":
        return _form(request, viewer, part)
    try:
        return perform_and_show(
            request, lambda: perform(request.user, EDIT_RULEBOOK, id, _edit(world, part, request.POST))
        )
    except ValidationError as refusal:
        return _form(request, viewer, part, refusal.detail)


@require_POST
def bring_in(request: HttpRequest, id: int) -> HttpResponse:
    """A file is first previewed. The preview's form holds its text, so what comes in is what was previewed."""
    viewer, file = _keeper(request, id), request.FILES.get("file")
    content = file.read() if file else request.POST.get("text", "").encode()
    try:
        with files.read(content) as edit:
            if "confirmed" in request.POST:
                return perform_and_show(request, partial(perform, request.user, EDIT_RULEBOOK, id, edit))
            context = {"changes": previewed(viewer, edit), "text": files.decoded(content)}
    except ValidationError as refusal:
        return render(request, "rulebook/preview.html", {"error": next(sentences(refusal.detail))}, status=400)
    return render(request, "rulebook/preview.html", context)
