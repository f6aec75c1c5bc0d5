from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaigns.actions.late_clock import over_an_hour_ago
from campaigns.engine.revisions import undo
from endtimes.common.transfers import OF_A_CAMPAIGN, OF_A_CHARACTER, RULEBOOK_FILE
from endtimes.web import accounts, campaigns, discord, palette, reference, site, transfers
from endtimes.web.character import breaks, printing, profiles, things
from endtimes.web.character import views as characters
from endtimes.web.dialogs import actions, overruling
from endtimes.web.journal import files as journal_files
from endtimes.web.journal import showing
from endtimes.web.journal import views as journal
from endtimes.web.rulebook import views as rulebook
from endtimes.web.table import fights, forecast, npcs, passed_notes, recaps, screen

character = [
    path("", characters.sheet, name="sheet"),
    path("actions/<slug:slug>/", actions.act, {"on_character": True}, name="act"),
    path("actions/<slug:slug>/preview/", actions.preview_action, {"on_character": True}),
    path("beside/", profiles.beside),
    path("combatant/", fights.combatant, name="combatant"),
    path("history/", characters.history, name="history"),
    path("backlinks/", journal.backlinks, name="backlinks"),
    path("trend.svg", characters.trend, name="trend"),
    path("print/", printing.sheet, name="print"),
    *(path(at, transfers.download, {"file": file, "of": "seats"}) for at, file in OF_A_CHARACTER.items()),
    path("hand-over/", characters.hand_over, name="hand-over"),
    path("copy/", characters.copy, name="copy"),
    path("edit/", characters.editor, name="edit"),
    path("make/<slug:step>/", characters.creation_step, name="make"),
    path("field/", characters.edit_field, name="field"),
    path("row/", characters.edit_rows, name="row"),
    path("portrait/", characters.portrait, name="portrait"),
    path("delete/", characters.delete, name="delete"),
]
campaign = [
    path("", campaigns.table, name="table"),
    path("actions/<slug:slug>/", actions.act, {"on_character": False}, name="table-act"),
    path("actions/<slug:slug>/preview/", actions.preview_action, {"on_character": False}),
    path("characters/", characters.create, name="create"),
    path("mine/", characters.my_sheet, name="my-sheet"),
    path("break/", breaks.screen, name="break"),
    path("forecast/", forecast.forecast, name="forecast"),
    path("cast/", npcs.search_npcs, name="cast"),
    path("palette/", palette.palette, name="palette"),
    path("stash/", things.open_stash, name="stash"),
    path("journal/", journal.entries, name="journal"),
    path("journal/import/", journal_files.import_journal, name="journal-import"),
    path("journal/names/", journal.names, name="link-names"),
    path("sessions/<int:session>/", recaps.recap, name="recap"),
    path("sessions/<int:session>/previously/", recaps.previously, name="previously"),
    path("log/", campaigns.log, name="log"),
    path("import/", transfers.import_characters, name="import"),
    *(path(at, transfers.download, {"file": file, "of": "pk"}) for at, file in OF_A_CAMPAIGN.items()),
    path("print/blank/", printing.blank, name="print-blank"),
    path("print/party/", printing.party, name="print-party"),
    path("people/", campaigns.people, name="people"),
    path("invites/", campaigns.invite, name="invite"),
    path("screens/", screen.manage, name="screens"),
    path("rulebook/", rulebook.page, name="rulebook"),
    path("rulebook.toml", transfers.download, {"file": RULEBOOK_FILE, "of": "pk"}, name="rulebook-file"),
    path("rulebook/file/", rulebook.bring_in, name="bring-rulebook-in"),
    path("rulebook/<slug:part>/", rulebook.row, name="rulebook-row"),
    path("settings/", campaigns.configure, name="settings"),
    path("discord/", discord.webhook, name="webhook"),
    path("rules/", reference.for_campaign, name="campaign-rules"),
    path("rules/<slug:name>.md", reference.for_campaign),
]
urlpatterns = [
    path("characters/<int:id>/", include(character)),
    path("campaigns/<int:id>/", include(campaign)),
    path("campaigns/import/", transfers.import_campaign, name="import-campaign"),
    path("progress/", transfers.progress, name="progress"),
    path("events/<int:id>/undo/", actions.revise, {"planner": undo.plan, "whole_run": True}, name="undo"),
    path("events/<int:id>/over-an-hour-ago/", actions.revise, {"planner": over_an_hour_ago}, name="longer-ago"),
    path("events/<int:id>/overrule/", overruling.overrule, name="overrule"),
    path("events/<int:id>/shown/", showing.shown, name="shown"),
    path("events/<int:id>/note/", passed_notes.read, name="passed-note"),
    path("events/<int:id>/picture/", showing.picture, name="shown-picture"),
    path("journal/<int:id>/", journal.entry, name="entry"),
    path("journal/<int:id>/handout/", journal.handout, name="handout"),
    path("journal/<int:id>/beside/", journal.beside),
    path("journal/<int:id>/pdf/", journal_files.pdf, name="pdf"),
    path("journal/<int:id>/pictures/", journal.add_picture, name="add-picture"),
    path("journal/<int:id>/pictures/<int:picture>/", journal.picture, name="picture"),
    path("requests/<int:id>/answer/", actions.answer, name="answer"),
    path("requests/<int:id>/decline/", actions.decline, name="decline"),
    path("", campaigns.home, name="home"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("join/<str:code>/", accounts.join, name="join"),
    path("screen/<str:code>/", screen.page, name="screen"),
    path("screen/<str:code>/pictures/<int:picture>/", screen.picture),
    path("welcome/<str:code>/", accounts.first, name="first-account"),
    path("api/docs/", site.api_docs, name="api-docs"),
    path("rules/", reference.page, name="rules"),
    path("rules/<slug:name>.md", reference.page),
    path("health/", site.health),
]
