"""When a break takes over its player's screen.

A page's socket sends the `glances` of the player's own characters. The browser keeps those that it has shown, and
asks here what the difference means. So nothing is missed while a phone sleeps, and an undo needs no work of its own.
"""

import zlib
from contextlib import suppress

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.live.news import News
from campaigns.models import Campaign, Seat
from campaigns.visibility.viewer import Viewer
from endtimes.common.queries import requested_viewer, whole_number
from endtimes.web.character import break_screens
from endtimes.web.character.break_screens import Glance
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity import bouts, traits
from rules.percentile.sanity.mind import Condition


def _at_san(sheet: Sheet, world: World) -> Glance:
    if traits.condition(sheet, world) == Condition.PERMANENT:
        return Glance(gone=True)
    latest = max(map(int, sheet.bouts), default=0)
    if not (bout := bouts.foremost(sheet, world)):
        return Glance(latest=latest)
    story = zlib.crc32(f"{bout.kind} {bout.trait} {bouts.words(sheet, world)}".encode())
    return Glance(bout=bout.event, latest=latest, story=story, until=bout.until, san=traits.san(sheet, world))


def _at_dots(sheet: Sheet, world: World) -> Glance:
    mind, dots = sheet.dot_sanity, {key: row.dots for key, row in sheet.derangements.items()}
    return Glance(permanent=mind.permanent, dots=dots, owed=len(mind.owed)) if world.dots else Glance()


TRACKS = {"san": (_at_san, break_screens.of_san), "dots": (_at_dots, break_screens.of_dots)}


def _played_by(viewer: Viewer) -> list[Seat]:
    return [seat for seat in viewer.roster.party if seat.player_id == viewer.member.pk and seat.in_play]


def glances(viewer: Viewer) -> str | None:
    """As JSON, without the tracks that are untroubled. A keeper's screen is never taken over."""
    if viewer.is_keeper:
        return None
    found = {
        f"{seat.pk}-{track}": glance(seat.sheet, viewer.campaign.world)
        for seat in _played_by(viewer)
        for track, (glance, _) in TRACKS.items()
    }
    return msgspec.json.encode({key: each for key, each in found.items() if each != Glance()}).decode()


def glances_after(viewer: Viewer, news: News) -> str | None:
    """None if this news cannot have changed them, as after most rolls."""
    viewer.roster.fetch(news.changed_seats)
    own = any(viewer.roster.seats[seat_id].player_id == viewer.member.pk for seat_id in news.changed_seats)
    return glances(viewer) if own or news.touched(Campaign.KIND, "clock") else None


def _whose(viewer: Viewer, seat: Seat) -> str:
    if viewer.is_keeper:
        return f"What {seat}'s player sees"
    privacy = viewer.campaign.worded("This is between you and the keeper")
    return privacy if _played_by(viewer) == [seat] else f"{seat} · {privacy}"


@require_safe
def screen(request: HttpRequest, id: int) -> HttpResponse:
    """The first thing that is new since the glances `seen`. Or, to open one again, a `character`'s `track`."""
    viewer, query = requested_viewer(request, pk=id), request.GET
    seen: dict[str, Glance] = {}
    with suppress(msgspec.DecodeError):  # a browser whose memory cannot be read has seen nothing
        seen = msgspec.json.decode(query.get("seen", "{}"), type=dict[str, Glance])
    if again := query.get("track") in TRACKS:
        places = [(viewer.own_seat(whole_number(query, "character", 0)), query["track"])]
    else:
        places = [(seat, track) for seat in _played_by(viewer) for track in TRACKS]
    for seat, track in places:
        glance, screen_for = TRACKS[track]
        key, now = f"{seat.pk}-{track}", glance(seat.sheet, viewer.campaign.world)
        if found := screen_for(viewer, seat, None if again else seen.get(key, Glance()), now):
            shown = {"screen": found, "key": key, "glance": msgspec.json.encode(now).decode()}
            return render(request, "dialogs/break.html", shown | {"seat": seat, "whose": _whose(viewer, seat)})
    return HttpResponse(status=204)
