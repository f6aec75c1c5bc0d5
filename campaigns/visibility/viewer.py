"""Who sees what of a character. Every page, fragment, JSON body and socket message is built from what this gives."""

from enum import IntEnum
from functools import cached_property
from typing import Any, Self

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from rest_framework.exceptions import NotFound, PermissionDenied

from campaigns import queries
from campaigns.journal import prose
from campaigns.models import Member, Seat
from campaigns.visibility import allow_lists
from campaigns.visibility.roster import Roster
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from sheets.fields import Json
from sheets.registry import sheet_type
from sheets.representation import effects_json, game_time, things_json


class Sight(IntEnum):
    NOTHING = 0
    GLIMPSE = 1  # name, portrait and description
    SHEET = 2  # and the figures
    OWN = 3  # and the private notes, and may act
    KEEPER = 4


def memberships(user: Any) -> QuerySet[Member]:
    """A deleted campaign is still there for its keepers, who can restore it."""
    members = Member.objects.filter(Q(campaign__deleted=False) | Q(is_keeper=True), user=user, active=True)
    return members.select_related("campaign")


class Viewer:
    """One member, looking at their campaign."""

    def __init__(self, member: Member, roster: Roster | None = None) -> None:
        self.member = member
        self.roster = roster or Roster(member.campaign)
        self.campaign = self.roster.campaign
        self.is_keeper = member.is_keeper

    @classmethod
    def of(cls, user: Any, *, lock: bool = False, **campaign: int) -> Self:
        """Find the campaign by one lookup: `pk=1`, `seats=7` or `events=40`. Raises `NotFound` for a non-member."""
        [(key, id)] = campaign.items()
        try:
            [member] = queries.member_by(getattr(user, "pk", user), id, key=key, lock=lock)
        except (ValueError, OverflowError):  # none, or an id too large for the database
            raise NotFound from None
        if not member.seated:
            raise NotFound
        return cls(member)

    def as_keeper(self) -> "Viewer":
        viewer = Viewer(self.member, self.roster)
        viewer.is_keeper = True
        return viewer

    def through(self, name: str | None) -> "Viewer":
        """A keeper can look through any member's eyes."""
        if not name:
            return self
        self.require_keeper("view the campaign as someone else")
        try:
            return Viewer(self.roster.member_called(name, "as"), self.roster)
        except Refusal as refusal:
            raise NotFound(str(refusal)) from None

    def require_keeper(self, to: str = "do that") -> None:
        if not self.is_keeper:
            raise PermissionDenied(self.campaign.worded(f"Only a keeper may {to}."))

    def sight(self, seat: Seat) -> Sight:
        if self.is_keeper:
            return Sight.KEEPER
        if seat.player_id == self.member.pk:
            return Sight.OWN
        if seat.hidden:
            return Sight.NOTHING
        return Sight.SHEET if seat.shared and seat.kind == Seat.Kind.PC else Sight.GLIMPSE

    def controls(self, seat: Seat) -> bool:
        return self.sight(seat) >= Sight.OWN

    def sees(self, seat: Seat) -> bool:
        return not seat.deleted and self.sight(seat) > Sight.NOTHING

    @property
    def seen(self) -> Q:
        """`sees`, for a query."""
        here = Q(campaign=self.campaign, deleted=False)
        return here if self.is_keeper else here & queries.known_to(self.member.pk)

    @cached_property
    def names(self) -> dict[str, str]:
        """For a form to choose from: the party, and then the NPCs. What became of an NPC is not for players to read."""
        seats = Seat.objects.filter(self.seen).order_by("-kind", Lower("character__name"))
        return {
            str(pk): name
            for pk, name, kind, status in seats.values_list("pk", "character__name", "kind", "status")
            if status == Seat.Status.ACTIVE or (kind == Seat.Kind.NPC and not self.is_keeper)
        }

    def newest_npcs(self, count: int) -> list[Seat]:
        """The newest `count` active NPCs. A keeper also gets, after them, every older one that costs SAN to see."""
        return self.roster.keep(
            queries.newest_npcs(self.campaign.pk, self.member.pk, keeper=self.is_keeper, count=count)
        )

    def seat(self, seat_id: int) -> Seat:
        seat = self.roster.get(seat_id)
        if not seat or not self.sees(seat):
            raise NotFound
        return seat

    def readable_seat(self, seat_id: int) -> Seat:
        if self.sight(seat := self.seat(seat_id)) < Sight.SHEET:
            raise PermissionDenied("This character's figures are not for you to read.")
        return seat

    def own_seat(self, seat_id: int) -> Seat:
        if not self.controls(seat := self.seat(seat_id)):
            raise PermissionDenied(self.campaign.worded("That is for its player and the keeper."))
        return seat

    def name_of(self, member_id: int | None) -> str | None:
        if member_id is None:
            return None
        return self.member.name if member_id == self.member.pk else self.roster.members[member_id].name

    def _with_readable_texts(self, seat: Seat) -> Sheet:
        return seat.sheet if self.controls(seat) else prose.for_readers(seat.sheet)

    def outline(self, seat: Seat, sheet: Sheet) -> Json:
        """The start of `character`: who it is, without its figures."""
        sight = self.sight(seat)
        seen: Json = {
            "id": seat.pk,
            "campaign": seat.campaign_id,
            "name": sheet.name,
            "kind": seat.kind,
            "player": self.player_of(seat) if seat.kind == Seat.Kind.PC or sight >= Sight.OWN else None,
            "portrait": sheet.portrait and f"/api/v1/characters/{seat.pk}/portrait/?v={sheet.portrait}",
            "description": sheet.description if sight >= Sight.OWN else prose.without_secrets(sheet.description),
        }
        if sight >= Sight.SHEET or seat.kind == Seat.Kind.PC:
            seen |= {"status": seat.status, "free": seat.kind == Seat.Kind.PC and seat.player_id is None}
        if seat.claimable:  # enough to choose by
            world = self.campaign.world
            seen |= {"occupation": sheet.occupation, "best_skills": sheet_type(world).best_skills_json(sheet, world)}
        return seen

    def character(self, seat: Seat, *, brief: bool = False, skills: bool = True) -> Json:
        """Each level of sight adds its own keys, so a new field is unseen until listed. `brief`: only the vitals."""
        sight, seen = self.sight(seat), self.outline(seat, seat.sheet)
        if sight < Sight.SHEET:
            return seen
        sheet, world = self._with_readable_texts(seat), self.campaign.world
        kind = sheet_type(world)
        seen |= {"in_play": seat.in_play, "shown": seat.shown, "shared": seat.shared}
        seen |= kind.vitals_json(sheet, world) if brief else kind.json(sheet, world, skills=skills)
        if sight >= Sight.OWN:
            seen["budget"] = None if seat.in_play else kind.budget_json(sheet, world)
            seen["private_notes"] = sheet.private_notes
            seen = kind.with_private_json(seen, sheet, world)
        if sight >= Sight.KEEPER:
            seen["keeper_notes"] = sheet.keeper_notes
            seen["wants"] = sheet.wants
            seen["tags"] = seat.tags
            seen["former_player"] = None if seen["player"] else self.name_of(seat.player_id)
            seen |= kind.keepers_json(sheet)
            seen["secret_effects"] = effects_json(sheet.secret_effects, world)
            seen["secret_ticks"] = [sheet.skills[key].name for key in sheet.secret_ticks if key in sheet.skills]
        return seen

    def sheet(self, seat: Seat) -> Sheet:
        """The `Sheet` for an export, with the fields that this viewer may not see reset to their defaults."""
        sight, sheet = self.sight(seat), self._with_readable_texts(seat)
        if sight >= Sight.KEEPER:
            return sheet
        if sight < Sight.SHEET or seat.deleted:
            return allow_lists.only(sheet, allow_lists.GLIMPSE)
        return allow_lists.only(sheet, allow_lists.OWN if sight >= Sight.OWN else allow_lists.FIGURES)

    def player_of(self, seat: Seat) -> str | None:
        """The player's name, or None if they have no account here. Nobody can claim it then: its notes are theirs."""
        if seat.player_id in (None, self.member.pk):
            return self.name_of(seat.player_id)
        member = self.roster.members[seat.player_id]
        return member.name if member.user_id else None

    def campaign_json(self) -> Json:
        campaign = self.campaign
        return {
            "id": campaign.pk,
            "name": campaign.name,
            "ruleset": campaign.ruleset,
            "rulebook": campaign.world.rulebook.preset,
            "role": self.member.role,
            "clock": game_time(campaign.clock),
            "session": campaign.session,
            "seq": campaign.seq,
            "playing": campaign.playing,
            "deleted": campaign.deleted,
            "options": campaign.options,
            "stash": things_json(campaign.stashed),
        } | ({"horrors": list(campaign.horrors.values()), "pinned": campaign.pinned_id} if self.is_keeper else {})
