"""Page views for actions and undo. Anything that needs the user's input is returned as the dialog's content."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.exceptions import ValidationError

from campaigns import actions
from campaigns.engine.action import Action
from campaigns.engine.perform import Done, authorize
from campaigns.engine.revisions import amendments, revising, trials, undo
from campaigns.errors import Unchanged
from campaigns.log import log_entries
from campaigns.models import Event, Seat
from campaigns.requests import answers
from campaigns.visibility.viewer import Viewer
from endtimes.api.events import AnswerInputs
from endtimes.common.retries import performed_once, revised_once
from endtimes.web.dialogs import chances, forms, saying
from endtimes.web.dialogs import contexts as dialogs
from endtimes.web.errors import sentences
from endtimes.web.rulesets import pages_of
from rules.core.dice import NeedsDie


def _leads_to(done: Done) -> str | None:
    """The page to go to after an action, such as the journal entry that it has made."""
    action = actions.BY_SLUG.get(done.event.action)
    if not (action and action.page.leads_to):
        return None
    name, args = action.page.leads_to(done.viewer, done.event)
    return reverse(name, args=args)


def perform_and_show(request: HttpRequest, perform: Callable[[], Done], *, quietly: bool = False) -> HttpResponse:
    """Answer with the event's log entry, so that it shows even if the socket is down. The socket sends the rest."""
    try:
        done = performed_once(request, perform)
    except Unchanged:
        return HttpResponse(status=204)
    return HttpResponse(status=204) if quietly else _result(request, done)


def _result(request: HttpRequest, done: Done) -> HttpResponse:
    if place := _leads_to(done):
        return HttpResponseClientRedirect(place)
    return render(request, "log/entry.html", {"entry": done.entry}, status=201)


def _authorized(request: HttpRequest, action: Action, id: int) -> tuple[Viewer, Seat | None]:
    viewer, seat = action.viewer_and_seat(request.user, id)
    authorize(viewer, action, seat)
    return viewer, seat


def _form(request: HttpRequest, action: Action, id: int, sent: QueryDict, errors: Any = None) -> HttpResponse:
    viewer, seat = _authorized(request, action, id)
    controls = forms.controls(viewer, action, seat, sent, errors or {})
    sent = forms.as_shown(action, controls, sent)
    ruleset = pages_of(viewer.campaign)
    inputs, world = forms.inputs(action, sent), viewer.campaign.world
    blind = action.roll.chance_is_secret(inputs, world) and not viewer.is_keeper
    context = {
        **dialogs.wording(viewer, action, seat, controls),
        "ruleset": ruleset,
        "action": action,
        "viewer": viewer,
        "campaign": viewer.campaign,
        "seat": seat,
        "sent": sent,
        "controls": controls,
        "askable": forms.can_ask(viewer, action, seat),
        "errors": list(sentences({key: error for key, error in (errors or {}).items() if key not in controls})),
        "audience": sent.get("audience") or action.usual_audience(inputs, world),
        "open_roll": action.rolls and not blind,
        "preview": chances.shown(viewer, action, seat, sent),
    }
    template = ruleset.template(f"dialogs/{action.slug}.html", "dialogs/action.html")
    return render(request, template, context, status=400 if errors else 200)


def _ask_for_die(request: HttpRequest, **asked: Any) -> HttpResponse:
    asked_anew = ("dice", "face", "sides", "count", "purpose", "rest", "csrfmiddlewaretoken")
    kept = [(key, value) for key, values in request.POST.lists() if key not in asked_anew for value in values]
    return render(request, "dialogs/die.html", {"kept": kept, "error": "", "refused": ""} | asked, status=422)


def _with_dice(request: HttpRequest, perform: Callable[[], Done], *, quietly: bool = False) -> HttpResponse:
    sent = request.POST
    try:
        forms.require_no_spare_dice(sent)
        return perform_and_show(request, perform, quietly=quietly)
    except NeedsDie as need:
        return _ask_for_die(request, faces=need.faces, sides=need.sides, count=need.count, purpose=need.purpose)
    except ValidationError as refusal:
        if "dice" not in refusal.detail or not sent.get("sides", "").isdecimal():
            raise
        return _ask_for_die(
            request,
            faces=sent.getlist("dice"),
            sides=int(sent["sides"]),
            count=forms.dice_asked_for(sent) or 1,
            purpose=sent.get("purpose", ""),
            error=" ".join(sentences(refusal.detail)),
            refused=sent.get("face", "") if sent["sides"] == "10" else "",  # a pool is long to type again
        )


@require_http_methods(["GET", "POST"])
def act(request: HttpRequest, id: int, slug: str, on_character: bool) -> HttpResponse:
    action = actions.find(slug, on_character=on_character)
    if request.method == "GET":
        return _form(request, action, id, request.GET)
    data = forms.inputs(action, request.POST)
    try:
        return _with_dice(
            request, lambda: answers.act(request.user, action, id, data), quietly=not action.page.shows_result
        )
    except ValidationError as refusal:
        return _form(request, action, id, request.POST, refusal.detail)


@require_POST
def answer(request: HttpRequest, id: int) -> HttpResponse:
    def perform() -> Done:
        chosen = {
            key: request.POST[key] for key in AnswerInputs.declared().keys() - answers.DICE if key in request.POST
        }
        form = AnswerInputs(data=chosen | forms.real_dice(request.POST))
        form.is_valid(raise_exception=True)
        return answers.answer(request.user, id, **form.validated_data)

    return _with_dice(request, perform)


@require_POST
def decline(request: HttpRequest, id: int) -> HttpResponse:
    return perform_and_show(request, lambda: answers.decline(request.user, id))


@require_safe
def preview_action(request: HttpRequest, id: int, slug: str, on_character: bool) -> HttpResponse:
    action = actions.find(slug, on_character=on_character)
    viewer, seat = _authorized(request, action, id)
    context: dict[str, Any] = {"preview": chances.shown(viewer, action, seat, request.GET)}
    if "says" in request.GET:
        controls = forms.controls(viewer, action, seat, request.GET, {})
        context["says_now"] = saying.sentence(viewer, action, seat, controls)
    return render(request, "dialogs/preview.html", context)


def _what_is_revised(event: Event, planner: revising.Planner) -> tuple[list[Event], str]:
    """For an undo or a redo, that is the event that was played, and not the line about it in the log."""
    if planner is not undo.plan:
        return [event], "corrected"
    targets, redo = amendments.toggled(event)
    return targets, "put back" if redo else "undone"


@require_POST
def revise(request: HttpRequest, id: int, planner: revising.Planner, **inputs: Any) -> HttpResponse:
    """An undo or a correction. If later events are in its way, the dialog shows what each choice would do."""
    chosen = {key: key in request.POST for key in ("with_later", "keep_later")}
    try:
        return _result(request, revised_once(request, id, planner, inputs | chosen))
    except revising.Blocked as conflict:
        if not conflict.facts["blocked_by"]:
            raise
        viewer, event = revising.find(request.user, id)
        subjects, fate = _what_is_revised(event, planner)
        too_many = conflict.facts.get("too_many")
        context = {
            "viewer": viewer,
            "subject": log_entries.entries(viewer, subjects),
            "fate": fate,
            "sent": {key: value for key, value in request.POST.items() if key not in chosen},
            "if_kept": viewer.is_keeper and trials.keeping_later(viewer, conflict.plan),
            "later": [] if too_many else trials.entries(viewer, conflict),
            "too_many": too_many,
        }
        return render(request, "dialogs/blocked.html", context, status=409)
