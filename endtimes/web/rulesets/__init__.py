"""Each ruleset's page hooks. Views and templates call these instead of branching on the campaign's ruleset."""

from campaigns.models import Campaign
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
