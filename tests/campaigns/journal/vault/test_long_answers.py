"""The answer to an import has every text in it, so a long one is sent from a file."""

import json

import pytest

from endtimes.api import encoding, journal_files
from tests.campaigns.journal.vault.vaults import send, zipped

TEXTS = {"Cellar": "It is “cold”. " * 20 + "Go up.", "Stair": "Down to [[Cellar]]."}


@pytest.mark.postgres
@pytest.mark.parametrize(("inputs", "status"), [({}, 201), ({"preview": True}, 200)])
def test_a_long_answer_is_whole(table, monkeypatch, inputs, status):
    monkeypatch.setattr(encoding, "MOST_IN_MEMORY", 100)
    monkeypatch.setattr(journal_files, "AT_A_TIME", 1)
    vault = zipped({f"{title}.md": text for title, text in TEXTS.items()})
    response = send(table.keeper, table.id, {"vault.zip": vault}, **inputs)
    answer = json.loads(b"".join(response.streaming_content))
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")
    assert {each["title"]: each["text"] for each in answer["entries"]} == TEXTS
    assert [each["outcome"] for each in answer["files"]] == ["new", "new"]
    if not inputs:
        cellar, stair = answer["entries"]
        assert (cellar["backlinks"][0]["id"], stair["links"][0]["id"]) == (stair["id"], cellar["id"])
