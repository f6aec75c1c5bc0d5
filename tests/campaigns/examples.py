"""One way to do each action that works. An action on a character is on the player's, unless it says otherwise."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

from campaigns.actions import characters, members, settings
from tests.cast import HIDDEN_NAME


@dataclass
class Example:
    data: dict = field(default_factory=dict)
    on: int | None = None
    request: tuple[str, str] | None = None  # for an action with a URL of its own


def after(prepare, **data):
    """An example that needs the table set first."""

    def build(table):
        prepare(table)
        return Example(data)

    return build


def with_portrait(table):
    Image.new("RGB", (9, 9)).save(file := BytesIO(), "PNG")
    file.seek(0)
    table.player.tap(f"/characters/{table.hero}/portrait/", file=file)
    return Example(request=("delete", f"characters/{table.hero}/portrait/"))


EXAMPLES = {
    "skill-check": lambda t: Example({"skill": "Spot Hidden", "dice": [9]}),
    "resistance": lambda t: Example({"active": 12, "passive": 10}),
    "roll": lambda t: Example({"formula": "2d6+3"}),
    "san-check": lambda t: Example({"loss": "1/12", "mythos": True, "dice": [99, 2]}),
    "group-san-check": lambda t: Example(
        {"characters": [t.hero, t.friend, t.villain], "loss": "1/1D10", "cause": HIDDEN_NAME}
    ),
    "set-disorder": lambda t: Example({"condition": "temporary", "length": 3, "unit": "hours"}),
    "adjust": lambda t: Example({"vital": "hp", "by": -2}),
    "enter-play": after(lambda t: t.keeper.edit(t.hero, in_play=False)),
    "claim": lambda t: Example(on=t.make(t.keeper, "Free", player=None)),
    "advance-clock": lambda t: Example({"minutes": 10}),
    "next-morning": lambda t: Example(),
    "end-scene": lambda t: Example({"minutes": 10}),
    "reveal": lambda t: Example({"event": t.keeper.act(t.villain, "skill-check", skill="Sneak", secret=True)["id"]}),
    characters.CREATE.slug: lambda t: Example({"campaign": t.id, "name": "New"}, request=("post", "characters/")),
    characters.EDIT.slug: lambda t: Example(
        {"age": 58, "gear": [{"name": "Rope"}]}, request=("patch", f"characters/{t.hero}/")
    ),
    characters.DELETE.slug: lambda t: Example(request=("delete", f"characters/{t.hero}/")),
    characters.SET_PORTRAIT.slug: with_portrait,
    settings.CONFIGURE.slug: lambda t: Example(
        {"options": {"sanity": "classic"}}, request=("patch", f"campaigns/{t.id}/")
    ),
    members.JOIN.slug: lambda t: Example(request=("post", f"invites/{t.code}/accept/")),
}
