"""Talking to a table's rulebook over REST."""

from tests.cast import row

HOMEBREW = {
    "skills": [{"name": "Beekeeping", "default": 15}],
    "occupations": [{"name": "Apiarist", "skills": ["Beekeeping", "Bargain"]}],
    "weapons": [
        {"name": "Elephant gun", "skill": "Rifle", "damage": "3D6+4", "range": "100", "holds": 2, "bonus": "none"}
    ],
    "spells": [{"name": "Call the Tide", "mp": "4", "san": "1D3"}],
    "tomes": [
        {"name": "The Brannock Psalter", "loss": "1D4/1D8", "mythos": 5, "weeks": 6, "spells": ["Call the Tide"]}
    ],
    "tables": [{"name": "Omens", "rows": ["A dead gull", "Bells under water"]}],
    "rolls": [{"name": "Tide height", "formula": "2D6+3"}],
    "thresholds": {"temporary_loss": 8, "indefinite_divisor": 4, "critical_divisor": 10, "fumble_from": 90},
}


def book(table, person=None):
    return (person or table.keeper).get(f"campaigns/{table.id}/rulebook/")


def tries(table, **patch):
    return table.keeper.send("patch", f"campaigns/{table.id}/rulebook/", patch)


def change(table, **patch):
    """Gives the event."""
    response = tries(table, **patch)
    assert response.status_code == 200, response.content
    return table.last


def undo(table, event):
    response = table.keeper.undo(event)
    assert response.status_code == 201, response.content
    return response.json()


def toml(table, person=None):
    return (person or table.keeper).send("get", f"campaigns/{table.id}/rulebook.toml").text


def put(table, content, query="", campaign=None):
    path = f"/api/v1/campaigns/{campaign or table.id}/rulebook.toml{query}"
    return table.keeper.client.put(path, content, "application/toml")


def names(rows):
    return [each["name"] for each in rows]


def skill(table, name, character=None):
    """None if the sheet lacks it."""
    sheet = table.keeper.sheet(character or table.hero)
    return row(sheet, name) if name in names(sheet["skills"]) else None
