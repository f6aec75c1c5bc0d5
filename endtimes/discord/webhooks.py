"""Setting and ending a campaign's webhook, for pages and REST. Nothing here uses the network."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Subquery
from rest_framework.exceptions import ValidationError

from campaigns.models import Campaign
from campaigns.visibility.viewer import Viewer
from endtimes.discord import addresses
from endtimes.discord.models import Webhook
from sheets.fields import Json

KEEPERS_ONLY = "choose what is posted to Discord"


def status(viewer: Viewer) -> Json:
    viewer.require_keeper(KEEPERS_ONLY)
    if not (webhook := Webhook.objects.filter(campaign=viewer.campaign).first()):
        return {"state": "off", "problem": None}
    state = "dead" if webhook.dead else "retrying" if webhook.failures else "on"
    return {"state": state, "problem": webhook.problem or None}


@transaction.atomic
def connect(user: Any, campaign_id: int, pasted: str) -> None:
    """The same address again loses neither the queue nor the posts, and revives a dead one."""
    viewer = Viewer.of(user, lock=True, pk=campaign_id)
    viewer.require_keeper(KEEPERS_ONLY)
    try:
        url = addresses.parse(pasted.strip(), settings.WEBHOOK_ORIGINS).whole
    except addresses.BadAddress as refusal:
        raise ValidationError({"url": [str(refusal)]}) from None
    now, own = viewer.campaign.seq, Webhook.objects.filter(campaign=campaign_id)
    own.exclude(url=url).delete()
    own.filter(dead=True).update(dead=False, since=now, failures=0)
    if not own.update(problem=""):
        Webhook.objects.create(campaign=viewer.campaign, url=url, since=now, seq=now)


@transaction.atomic
def disconnect(user: Any, campaign_id: int) -> None:
    Viewer.of(user, lock=True, pk=campaign_id).require_keeper(KEEPERS_ONLY)
    Webhook.objects.filter(campaign=campaign_id).delete()


def skip_what_waits(database: str) -> None:
    """For a restored backup: what was waiting when it was made has probably been posted since."""
    latest = Campaign.objects.filter(pk=OuterRef("campaign")).values("seq")
    Webhook.objects.using(database).update(since=Subquery(latest))
