"""A scene with a little of everything, for the sample campaign."""

COLD_STORE = """\
> Frost has grown over the door. On the far side of it, someone is stacking chairs.

[[Dr Ilse Marrow]] sits on a crate, and will not say who has the key. A Spot Hidden roll finds \
[[the wet keycard]], and an Idea roll at the terminals finds [[the tide table]]. In 2D6 minutes \
a [[Cultist]] comes down.

> [!secret] The hatch
> It leads to [[the Bell Crypt]]. The sight of the steps costs SAN 1/1D10.
"""


def prepare(keeper):
    """`keeper` sends forms as the keeper. Gives the path of the scene's entry."""
    keeper.post("/campaigns/1/characters/", data={"name": "Dr Ilse Marrow", "kind": "npc"})
    entries = [
        ("The Attic", "place", ""),
        ("The Bell Crypt", "place", "It is dry."),
        ("The wet keycard", "clue", "It opens [[the Bell Crypt]]."),
        ("The tide table", "clue", "The water is lowest at two."),
        ("The Cold Store", "place", COLD_STORE),
    ]
    due = {"title": "Junie is taken", "due": "2047-03-15 02:00"}
    keeper.post("/campaigns/1/actions/write-entry/", data=due)
    for title, kind, text in entries:
        written = keeper.post("/campaigns/1/actions/write-entry/", data={"title": title, "kind": kind, "text": text})
    return written.headers["HX-Redirect"]
