"""Campaigns, their members and their invitations."""

from contextlib import suppress
from functools import partial

from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.actions.common.members import DELETE_CAMPAIGN
from campaigns.actions.common.settings import CONFIGURE, CampaignSerializer, NewCampaignSerializer, start_campaign
from campaigns.engine.perform import perform
from campaigns.errors import Unchanged
from campaigns.live.presence import presence
from campaigns.members import invites
from campaigns.models import Invite, Member
from campaigns.sample import add_scenario, start_sample
from campaigns.visibility.viewer import Viewer, memberships
from endtimes.accounts.models import Token
from endtimes.api.paging import page_of
from endtimes.api.schema import AFTER, KEY, InviteSerializer, MemberSerializer, documented, listed
from endtimes.common.links import invite_url
from endtimes.common.queries import requested_viewer
from endtimes.common.retries import once
from rules.registry import RULESETS
from sheets.fields import Json, Strict, choice, flag


def _campaign(member: Member) -> Json:
    return Viewer.of(member.user_id, pk=member.campaign_id).campaign_json()


class Campaigns(APIView):
    @documented(operation_id="campaigns_list", parameters=[AFTER], responses=listed(CampaignSerializer))
    def get(self, request: Request) -> Response:
        if request.query_params.get("as"):
            raise ValidationError({"as": ["This is for one campaign, and not for the list."]})
        return page_of(request, memberships(request.user), lambda member: Viewer(member).campaign_json(), "campaign")

    @documented(parameters=[KEY], request=NewCampaignSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Start a campaign, and be its keeper."""
        keeper = once(request, lambda: start_campaign(request.user, request.data), lambda pk: Member.objects.get(pk=pk))
        return Response(_campaign(keeper), 201)


class SampleInputs(Strict):
    ruleset = choice(list(RULESETS))
    characters_only = flag(help_text="Leave out the scenario.")


class Sample(APIView):
    @documented(parameters=[KEY], request=SampleInputs, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Start a campaign that has characters to take, and a short scenario to play."""
        (form := SampleInputs(data=request.data)).is_valid(raise_exception=True)
        characters_only = form.validated_data.pop("characters_only", False)
        make = partial(start_sample, request.user, **form.validated_data)
        keeper = once(request, make, lambda pk: Member.objects.get(pk=pk))
        if not characters_only:
            add_scenario(keeper)
        return Response(_campaign(keeper), 201)


class OneCampaign(APIView):
    @documented(responses=CampaignSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(requested_viewer(request, pk=id).campaign_json())

    @documented(request=CampaignSerializer, responses=CampaignSerializer)
    def patch(self, request: Request, id: int) -> Response:
        with suppress(Unchanged):
            perform(request.user, CONFIGURE, id, request.data)
        return self.get(request, id)

    @documented(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """The action restore-campaign brings it back."""
        perform(request.user, DELETE_CAMPAIGN, id, {})
        return Response(status=204)


class Members(APIView):
    @documented(operation_id="members_list", parameters=[AFTER], responses=listed(MemberSerializer))
    def get(self, request: Request, id: int) -> Response:
        viewer = requested_viewer(request, pk=id)
        connected = presence.names_for(viewer)

        def as_json(member: Member) -> Json:
            for_keepers = {"connected": member.seated and member.name in connected} if viewer.is_keeper else {}
            return {"id": member.pk, "name": member.name, "role": member.role, **for_keepers}

        return page_of(request, viewer.campaign.members.filter(active=True), as_json)


def _invite(request: Request, invite: Invite) -> Json:
    """An invitation's JSON. Read-only tokens get no code, since it would let their holder add members."""
    seen = {"id": invite.pk, "expires": invite.expires}
    if isinstance(request.auth, Token) and request.auth.can_write:
        seen |= {"code": invites.code(invite), "url": invite_url(request, invite)}
    return seen


class Invites(APIView):
    @documented(operation_id="invites_list", parameters=[AFTER], responses=listed(InviteSerializer))
    def get(self, request: Request, id: int) -> Response:
        viewer = requested_viewer(request, pk=id)
        return page_of(request, invites.open_to(viewer), lambda invite: _invite(request, invite))

    @documented(parameters=[KEY], request=None, responses={201: InviteSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Anyone with the link can join as a player, for a week."""
        viewer = Viewer.of(request.user, pk=id)
        viewer.require_keeper("invite")  # checked here too, since a retry skips `create` but returns the code
        invite = once(request, lambda: invites.create(viewer), lambda pk: Invite.objects.get(pk=pk))
        return Response(_invite(request, invite), 201)


class OneInvite(APIView):
    @documented(responses={204: None})
    def delete(self, request: Request, id: int, invite: int) -> Response:
        invites.revoke(Viewer.of(request.user, pk=id), invite)
        return Response(status=204)


class AcceptInvite(APIView):
    @documented(parameters=[KEY], request=None, responses={201: CampaignSerializer})
    def post(self, request: Request, code: str) -> Response:
        member = once(request, lambda: invites.accept(request.user, code), lambda pk: Member.objects.get(pk=pk))
        return Response(_campaign(member), 201)
