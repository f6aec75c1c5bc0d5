from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaigns.corrections import over_an_hour_ago
from campaigns.undo import undo
from endtimes.web import accounts, actions, campaigns, characters, reference, site

character = [
    path("", characters.sheet, name="sheet"),
    path("actions/<slug:slug>/", actions.act, {"on_character": True}, name="act"),
    path("actions/<slug:slug>/preview/", actions.foresee, {"on_character": True}),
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
