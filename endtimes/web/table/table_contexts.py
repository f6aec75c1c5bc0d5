"""What each of a campaign's live pages is drawn from."""

from campaigns.actions.common.settings import OptionsSerializer
from campaigns.journal import journal_access, links, representation, showing
from campaigns.log import game_sessions, movements, recaps, sanity_history
from campaigns.members import invites, screens
from campaigns.models import Campaign, JournalEntry
from campaigns.visibility.viewer import Viewer
from endtimes.discord import webhooks
from endtimes.web.character import charts, profiles
from endtimes.web.display import Context
from endtimes.web.journal import contexts as journal_contexts
from endtimes.web.prose.markdown import illustrated, secrets_warning, told_before
from endtimes.web.prose.task_lists import tickable
from endtimes.web.rulebook import contexts as rulebook_contexts
from endtimes.web.rulesets import pages_of
from endtimes.web.table import roster, scenes, triggers
from sheets.fields import Json

NPCS_AT_HAND = 8
MOST_FOUND = 100  # on a recap's page


def _latest_session(campaign: Campaign) -> int:
    """The one being played, or else the last that was."""
    return campaign.session if campaign.playing else max(1, campaign.session - 1)


def table(viewer: Viewer, subject: int) -> Context:
    party, ruleset, keeper = viewer.roster.party, pages_of(viewer.campaign), viewer.is_keeper
    newest = viewer.newest_npcs(NPCS_AT_HAND + 1)
    scene = scenes.context(viewer)
    here = {each.c["id"] for each in scene["here"]}
    regions = ["controls", "party", "newcomers", "others", *ruleset.table_regions, "horrors", "scene/showing"]
    seated = keeper or any(seat.player_id == viewer.member.pk for seat in party)
    free = [] if seated else [seat for seat in party if seat.claimable]
    in_strip = sorted((seat for seat in party if seat not in free), key=lambda seat: seat.player_id != viewer.member.pk)
    return scene | {
        "regions": [*regions, *((*scenes.REGIONS, "rulebook/rolls", "triggers") if keeper else ["free"])],
        **rulebook_contexts.at_hand(viewer),
        "triggers": triggers.of_party(viewer) if keeper else [],
        "on_show": showing.now(viewer),
        "latest_session": _latest_session(viewer.campaign),
        "party": roster.rows(viewer, in_strip),
        "free": [profiles.introduction(viewer, seat) for seat in free],
        "seated": seated,
        "departed": [viewer.character(seat, brief=True) for seat in viewer.roster.characters if seat not in party],
        "others": roster.rows(viewer, [seat for seat in newest[:NPCS_AT_HAND] if seat.pk not in here]),
        "more": len(newest) > NPCS_AT_HAND,
        "horror_panels": ruleset.horror_panels(viewer, newest) if keeper else [],
        "overdue": [(seat.pk, str(seat)) for seat in ruleset.overdue(viewer, party + newest)] if keeper else [],
    }


def people(viewer: Viewer, subject: int) -> Context:
    members = [member for member in viewer.roster.members.values() if member.active]
    playing = {member: [str(seat) for seat in viewer.roster.party if seat.player_id == member.pk] for member in members}
    open_links = [*invites.open_to(viewer), *screens.open_to(viewer)] if viewer.is_keeper else []
    frame = [f"{type(each).__name__}-{each.pk}" for each in open_links]
    return {"regions": ["members"], "playing": playing, "frame": frame}


def settings(viewer: Viewer, subject: int) -> Context:
    viewer.require_keeper("change the settings")
    return {
        "regions": ["fields"],
        "webhook": webhooks.status(viewer),
        "c": viewer.campaign_json(),
        "choices": {key: dict(getattr(field, "choices", {})) for key, field in OptionsSerializer().fields.items()},
        **pages_of(viewer.campaign).settings(viewer.campaign.world),
    }


def frame_only(viewer: Viewer, subject: int) -> Context:
    return {"regions": []}


def files(viewer: Viewer, subject: int) -> Context:
    return {"regions": [], "latest_session": _latest_session(viewer.campaign)}


def _sharing(entry: Json) -> Context:
    """Who can read an entry, in words and as the query that fills in the form for sharing it."""
    words = {
        "keepers": "Not shared",
        "chosen": f"Shared with {', '.join(entry['readers'])}",
        "all": "Shared with everyone",
    }
    query = [("entry", entry["id"]), ("audience", entry["audience"]), *(("readers", name) for name in entry["readers"])]
    return {"words": words[entry["audience"]], "query": query}


def journal_entry(viewer: Viewer, subject: int) -> Context:
    found = journal_access.find(viewer, subject)
    leading = links.targets_of(viewer, found)
    editable, entry = journal_access.may_edit(viewer, found), representation.entry_json(viewer, found, leading)
    html = illustrated(viewer, found, leading)
    return {
        "regions": ["text", *(["editor"] if editable else []), "finding", "clues/leads", "notes", "backlinks"],
        **journal_contexts.under_an_entry(viewer, found),
        "journal_entry": entry,
        "kinds": dict(JournalEntry.Kind.choices),
        "sharing": _sharing(entry) if "audience" in entry else None,
        "pictures": found.file_names if editable else (),
        "warning": secrets_warning(viewer, found),
        "edits": editable,
        "html": tickable(html, found.text) if editable else html,
        "backlinks": links.backlinks(viewer, found),
    }


def recap(viewer: Viewer, subject: int) -> Context:
    told = recaps.Recap(viewer, subject, charted=charts.MOST_SESSIONS)
    seats = [seat for seat in viewer.roster.characters if viewer.controls(seat) and seat.in_play]
    drawn = {
        track: charts.of_party(
            {
                (seat.pk, str(seat)): sanity_history.outline(told.ledgers[seat.pk], track, told.periods)
                for seat in seats
            },
            track,
        )
        for track in movements.tracks(viewer.campaign.world)
    }
    json = told.json(MOST_FOUND)
    return {
        "regions": ["heading", *(["editor"] if viewer.is_keeper else []), "story", "recap"],
        "recap": json,
        "maybe_more_found": len(json["found"]) == MOST_FOUND,
        "name": game_sessions.name(subject, json["title"]),
        "earlier": subject - 1,
        "later": subject + 1 if subject < _latest_session(viewer.campaign) else None,
        "previously": told_before(viewer, game_sessions.find(viewer.campaign, subject), with_secrets=viewer.is_keeper),
        "highlights": {"The best rolls": told.best, "The worst": told.worst},
        "charts": drawn,
        "reach": told.reach,
        "whole": told.reach == told.periods,
    }
