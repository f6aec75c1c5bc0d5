"""Comparing a campaign with what its export becomes."""

import json

OF_THIS_SITE = {
    "id",
    "campaign",
    "player",
    "former_player",
    "free",
    "portrait",
    "pictures",
    "pdf",
    "cites",
    "corrects",
    "answers",
    "changes",
    "next",
    "pinned",
}
IDS_IN_RESULTS = {"due", "stopped", "entry", "event", "character", "characters", "picture"}


def download(person, path):
    response = person.send("get", path)
    assert response.status_code == 200, response.content
    return response.getvalue()


def exported(table, person):
    return json.loads(download(person, f"campaigns/{table.id}/export/"))


def portable(value, skip=OF_THIS_SITE):
    """Without the ids that each site gives out for itself."""
    if isinstance(value, list):
        return [portable(each) for each in value]
    if not isinstance(value, dict):
        return value
    inner = {"result": OF_THIS_SITE | IDS_IN_RESULTS, "inputs": set(value.get("inputs") or ())}
    return {key: portable(each, inner.get(key, OF_THIS_SITE)) for key, each in value.items() if key not in skip}


def everything(person, campaign):
    paths = [f"characters/?campaign={campaign}", *(f"campaigns/{campaign}/{it}" for it in ("", "events/", "journal/"))]
    waiting = person.get(f"campaigns/{campaign}/requests/")["results"]
    turns = person.get(f"campaigns/{campaign}/fight/")["turns"]
    return [
        portable([person.get(path) for path in paths]),
        [(each["name"], each["action"], each["roll"], each["choices"]) for each in waiting],
        [(each["name"], each["dex"], each["done"]) for each in turns],
    ]


def differences(one, other, path=""):
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return [found for key in one for found in differences(one[key], other[key], f"{path}/{key}")]
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return differences(dict(enumerate(one)), dict(enumerate(other)), path)
    return [] if one == other else [(path, one, other)]


def assert_survives_export(table):
    copy = table.outsider.ok("post", "campaigns/import/", exported(table, table.keeper))
    found = differences(everything(table.keeper, table.id), everything(table.outsider, copy["id"]))
    assert not found, found


def lengthened(export, count):
    """With its last event so many times more."""
    last = export["events"][-1]
    more = [last | {"id": last["id"] + number, "seq": last["seq"] + number} for number in range(1, count + 1)]
    return export | {"events": export["events"] + more, "seq": export["seq"] + count}
