from django.urls import URLPattern, include, path

from campaigns.actions import ROUTED
from campaigns.actions.late_clock import over_an_hour_ago
from campaigns.engine.revisions import undo
from campaigns.engine.revisions.corrections import overrule
from campaigns.requests.answers import answer, decline
from endtimes.api import (
    campaigns,
    characters,
    discord,
    events,
    journal_files,
    records,
    rulebook,
    screens,
    search,
    showing,
    texts,
    transfers,
)
from endtimes.api.events import AnswerInputs, UndoInputs, operation, revision
from endtimes.api.openapi import schema
from endtimes.common.transfers import OF_A_CAMPAIGN, OF_A_CHARACTER


def actions(*, on_character: bool) -> list[URLPattern]:
    found = [action for action in ROUTED.values() if action.on_character == on_character]
    return [
        *(path(f"{action.slug}/", events.endpoint(action).as_view()) for action in found),
        *(path(f"{action.slug}/odds/", events.odds_endpoint(action).as_view()) for action in found if action.roll.odds),
        *([path("<slug:slug>/preview/", events.PreviewAction.as_view())] if on_character else []),
    ]


urlpatterns = [
    path("characters/<int:id>/actions/", include(actions(on_character=True))),
    path("campaigns/<int:id>/actions/", include(actions(on_character=False))),
    path("characters/", characters.Characters.as_view()),
    path("characters/<int:id>/", characters.OneCharacter.as_view()),
    path("characters/<int:id>/portrait/", characters.Portrait.as_view()),
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<int:id>/", campaigns.OneCampaign.as_view()),
    path("campaigns/sample/", campaigns.Sample.as_view()),
    path("campaigns/import/", transfers.ImportCampaign.as_view()),
    path("campaigns/<int:id>/imports/", transfers.Imports.as_view()),
    *(
        path(f"characters/<int:id>/{at}", transfers.download(it, "seats").as_view())
        for at, it in OF_A_CHARACTER.items()
    ),
    *(path(f"campaigns/<int:id>/{at}", transfers.download(it, "pk").as_view()) for at, it in OF_A_CAMPAIGN.items()),
    path("campaigns/<int:id>/events/", events.Events.as_view()),
    path("campaigns/<int:id>/fight/", records.Fight.as_view()),
    path("campaigns/<int:id>/search/", search.Search.as_view()),
    path("campaigns/<int:id>/rulebook/", rulebook.Rulebook.as_view()),
    path("campaigns/<int:id>/rulebook.toml", rulebook.RulebookFile.as_view()),
    path("campaigns/<int:id>/webhook/", discord.Webhook.as_view()),
    path("campaigns/<int:id>/members/", campaigns.Members.as_view()),
    path("campaigns/<int:id>/invites/", campaigns.Invites.as_view()),
    path("campaigns/<int:id>/invites/<int:invite>/", campaigns.OneInvite.as_view()),
    path("campaigns/<int:id>/screens/", screens.Screens.as_view()),
    path("campaigns/<int:id>/screens/<int:screen>/", screens.OneScreen.as_view()),
    path("invites/<str:code>/accept/", campaigns.AcceptInvite.as_view()),
    path("events/<int:id>/", events.OneEvent.as_view()),
    path("events/<int:id>/undo/", revision(undo.plan, "Undo", UndoInputs).as_view()),
    path(
        "events/<int:id>/over-an-hour-ago/",
        revision(over_an_hour_ago, "Settle again", events.CorrectionInputs).as_view(),
    ),
    path("events/<int:id>/overrule/", revision(overrule, "Overrule a result", events.OverruleInputs).as_view()),
    path("characters/<int:id>/clues/", records.CharacterClues.as_view()),
    path("characters/<int:id>/texts/", texts.Texts.as_view()),
    path("characters/<int:id>/course/", records.Course.as_view()),
    path("campaigns/<int:id>/sessions/<int:session>/", records.Recap.as_view()),
    path("campaigns/<int:id>/stress/", records.Stress.as_view()),
    path("campaigns/<int:id>/journal/", records.Journal.as_view()),
    path("campaigns/<int:id>/showing/", showing.Showing.as_view()),
    path("events/<int:id>/picture/", showing.ShownPicture.as_view()),
    path("campaigns/<int:id>/journal/imports/", journal_files.JournalImports.as_view()),
    path("journal/<int:id>/pdf/", journal_files.EntryPdf.as_view()),
    path("journal/<int:id>/", records.OneEntry.as_view()),
    path("journal/<int:id>/pictures/", records.EntryPictures.as_view()),
    path("journal/<int:id>/pictures/<int:picture>/", records.EntryPicture.as_view()),
    path("campaigns/<int:id>/requests/", events.Requests.as_view()),
    path("requests/<int:id>/answer/", operation(answer, "Roll what was asked for", AnswerInputs).as_view()),
    path("requests/<int:id>/decline/", operation(decline, "Refuse or withdraw a request").as_view()),
    path("progress/", transfers.HowFar.as_view()),
    path("schema/", schema, name="schema"),
]
