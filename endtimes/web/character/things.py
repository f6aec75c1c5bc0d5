"""The party's stash, and what the dialogs for giving and taking show."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Context
from sheets.fields import Json
from sheets.representation import things_json


def rows(holdings: Json) -> list[Context]:
    """Gear and weapons as one list. `item` is what `give` and `take` call each."""
    found = [
        {"item": f"gear/{row['id']}", "about": row["description"], "aid": _aid(row)} | row for row in holdings["gear"]
    ]
    for row in holdings["weapons"]:
        loaded = f"{row['loaded']} of {row['holds']} loaded" if row["holds"] else ""
        found.append({"item": f"weapons/{row['id']}", "quantity": 1, "about": row["notes"], "aid": loaded} | row)
    return found


def _aid(gear: Json) -> str:
    if not (gear["rating"] and gear["skills"]):
        return ""
    return f"+{gear['rating']} {', '.join(gear['skills'])}" + ("" if gear["in_use"] else ", not in use")


def gift(viewer: Viewer, giver: Seat, item: str) -> Context:
    """The thing that is being given, if it is still there, and who could get it."""
    party = {str(seat.pk): str(seat) for seat in viewer.roster.party if seat.pk != giver.pk}
    return {
        "thing": next((row for row in rows(things_json(giver.sheet)) if row["item"] == item), None),
        "party": party,
        "others": {key: name for key, name in viewer.names.items() if key not in party and key != str(giver.pk)},
    }


def stash(viewer: Viewer) -> Context:
    holdings = things_json(viewer.campaign.stashed)
    return {"money": holdings["money"], "rows": rows(holdings)}


@require_safe
def open_stash(request: HttpRequest, id: int) -> HttpResponse:
    """Away from any sheet, so each thing has a button for each character that the viewer plays."""
    viewer = Viewer.of(request.user, pk=id)
    party = [seat for seat in viewer.roster.party if viewer.controls(seat)]
    return render(request, "dialogs/stash.html", stash(viewer) | {"party": party})
