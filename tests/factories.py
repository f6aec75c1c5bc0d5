"""Users, campaigns and characters. The last two are made as the site makes them, with their members and their log."""

from factory import Factory, Sequence, SubFactory
from factory.django import DjangoModelFactory

from campaigns.actions.common.characters import CREATE
from campaigns.actions.common.settings import start_campaign
from campaigns.engine.perform import perform
from campaigns.models import Campaign, Seat
from endtimes.accounts.models import User


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = Sequence("user{}".format)


class CampaignFactory(Factory):
    """Takes a `keeper`, and whatever `POST campaigns/` takes."""

    class Meta:
        model = Campaign

    keeper = SubFactory(UserFactory)
    name = "The Drowned Link"

    @classmethod
    def _create(cls, model_class, keeper, **settings):
        return start_campaign(keeper, settings).campaign


class CharacterFactory(Factory):
    """Takes the user who makes it as `by`, the id of one of their campaigns, and whatever `POST characters/` takes."""

    class Meta:
        model = Seat

    name = Sequence("Stranger {}".format)

    @classmethod
    def _create(cls, model_class, by, campaign, **sheet):
        return perform(by, CREATE, campaign, {"campaign": campaign, **sheet}).event.character
