"""Each ruleset's page hooks. Views and templates call these instead of branching on the campaign's ruleset."""

from campaigns.models import Campaign
from campaigns.visibility.viewer import Viewer
from endtimes.web.prose.rolling_text import DICE, Rolls
from endtimes.web.rulesets.base import RulesetPages
from endtimes.web.rulesets.percentile import PercentilePages
from endtimes.web.rulesets.storyteller import StorytellerPages

RULESET_PAGES: dict[str, RulesetPages] = {
    "endtimes": PercentilePages(),
    "storyteller": StorytellerPages(),
}
CREATION_STEPS = {step for pages in RULESET_PAGES.values() for step in pages.steps}


def pages_of(campaign: Campaign) -> RulesetPages:
    return RULESET_PAGES[campaign.ruleset]


def rolls_for(viewer: Viewer) -> Rolls:
    """What a text that the viewer reads can roll."""
    campaign = viewer.campaign
    seats = viewer.roster.present if viewer.is_keeper else filter(viewer.controls, viewer.roster.in_play)
    phrases = (*pages_of(campaign).phrases(campaign.world), DICE)
    return Rolls(phrases, campaign.pk, viewer.is_keeper, tuple(seat.pk for seat in seats))
