from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaigns.corrections import over_an_hour_ago
from campaigns.undo import undo
from endtimes.web import accounts, actions, campaigns, characters, fights, journal, keeping, palette, reference, site

character = [
    path("", characters.sheet, name="sheet"),
    path("actions/<slug:slug>/", actions.act, {"on_character": True}, name="act"),
    path("actions/<slug:slug>/preview/", actions.foresee, {"on_character": True}),
    path("combatant/", fights.combatant, name="combatant"),
    path("history/", characters.course, name="history"),
    path("trend.svg", characters.trend, name="trend"),
    path("copy/", characters.copy, name="copy"),
    path("edit/", characters.editor, name="edit"),
    path("make/<slug:step>/", characters.make, name="make"),
    path("field/", characters.field, name="field"),
    path("row/", characters.row, name="row"),
    path("portrait/", characters.portrait, name="portrait"),
    path("delete/", characters.delete, name="delete"),
]
campaign = [
    path("", campaigns.table, name="table"),
    path("actions/<slug:slug>/", actions.act, {"on_character": False}, name="table-act"),
    path("actions/<slug:slug>/preview/", actions.foresee, {"on_character": False}),
    path("characters/", characters.create, name="create"),
    path("mine/", characters.mine, name="my-sheet"),
    path("forecast/", keeping.forecast, name="forecast"),
    path("cast/", keeping.cast, name="cast"),
    path("palette/", palette.palette, name="palette"),
    path("journal/", journal.entries, name="journal"),
    path("sessions/<int:session>/", campaigns.recap, name="recap"),
    path("log/", campaigns.history, name="log"),
    path("people/", campaigns.people, name="people"),
    path("invites/", campaigns.invite, name="invite"),
    path("settings/", campaigns.configure, name="settings"),
]
urlpatterns = [
    path("characters/<int:id>/", include(character)),
    path("campaigns/<int:id>/", include(campaign)),
    path("events/<int:id>/undo/", actions.revise, {"operation": undo}, name="undo"),
    path("events/<int:id>/over-an-hour-ago/", actions.revise, {"operation": over_an_hour_ago}, name="longer-ago"),
    path("events/<int:id>/overrule/", keeping.overrule, name="overrule"),
    path("journal/<int:id>/", journal.entry, name="entry"),
    path("journal/<int:id>/handout/", journal.handout, name="handout"),
    path("journal/<int:id>/pictures/", journal.add_picture, name="add-picture"),
    path("journal/<int:id>/pictures/<int:picture>/", journal.picture, name="picture"),
    path("requests/<int:id>/answer/", actions.answer, name="answer"),
    path("requests/<int:id>/decline/", actions.decline, name="decline"),
    path("", campaigns.home, name="home"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("join/<str:code>/", accounts.join, name="join"),
    path("welcome/<str:code>/", accounts.first, name="first-account"),
    path("api/docs/", site.api_docs, name="api-docs"),
    path("rules/", reference.page, name="rules"),
    path("rules/<slug:name>.md", reference.page),
    path("health/", site.health),
]
