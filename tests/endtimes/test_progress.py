"""Exports and imports say how far they have come, to the account that asked for them."""

import json
import os
import pty
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import progress
from campaigns.transfer import writing
from endtimes.common.progress import RequestProgress
from tests.campaigns.exports import download, exported, lengthened
from tests.campaigns.journal.vault.vaults import picture, zipped
from tests.remote import campaign_with
from tests.site import eventually


@pytest.fixture(autouse=True)
def kept_apart(settings, tmp_path):
    settings.CACHES = settings.CACHES | {"progress": settings.CACHES["progress"] | {"LOCATION": tmp_path / "progress"}}


@pytest.fixture
def stages(monkeypatch):
    """Every percentage that is reported, by its stage."""
    heard = {}
    monkeypatch.setattr(progress, "BETWEEN_REPORTS", 0)
    monkeypatch.setattr(RequestProgress, "show", lambda _, stage, percent: heard.setdefault(stage, []).append(percent))
    return heard


def how_far(person, path):
    return person.send("get", f"progress/?of=/api/v1/{path}")


def rises(percents):
    return percents == sorted(percents) and percents[0] < 50 <= percents[-1]


def test_a_download_runs_and_is_done_for_its_own_account_alone(table):
    path = f"campaigns/{table.id}/export/"
    pieces = iter(table.keeper.send("get", f"{path}?attempt=7").streaming_content)
    next(pieces)
    assert how_far(table.keeper, path).json()["state"] == "running"
    list(pieces)
    told = how_far(table.keeper, path).json()
    assert (told["state"], told["percent"], told["attempt"]) == ("done", 100, "7")
    assert how_far(table.player, path).status_code == how_far(table.keeper, "é " * 500).status_code == 404


def test_a_download_that_breaks_says_why(table, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writing, "_head", full)
    with pytest.raises(OSError, match="No space"):
        download(table.keeper, path := f"campaigns/{table.id}/export/")
    told = how_far(table.keeper, path).json()
    assert told["state"] == "failed" and "disk is full" in told["message"]


def test_a_download_that_is_dropped_is_not_done(table, rf):
    request = rf.get("/api/v1/a.zip")
    request.user = table.keeper.user
    pieces = RequestProgress(request).sending([b"1", b"2"])
    next(pieces)
    pieces.close()
    told = how_far(table.keeper, "a.zip").json()
    assert told["state"] == "failed" and "not whole" in told["message"]


def test_an_export_needs_no_room_for_its_progress(table, tmp_path):
    (tmp_path / "progress").write_text("in the way")
    assert exported(table, table.keeper)["type"] == "endtimes-campaign"


def test_a_campaign_comes_and_goes_by_degrees(table, stages):
    export = lengthened(exported(table, table.keeper), 700) | {"name": "Years"}
    stages.clear()
    copy = table.outsider.ok("post", "campaigns/import/", export)["id"]
    assert how_far(table.outsider, "campaigns/import/").json()["message"] == "Years is among your games."
    download(table.outsider, f"campaigns/{copy}/export/")
    for stage in "Checking the file", "Importing Years", "Writing characters", "Writing the log":
        assert rises(stages[stage]), stage


def test_a_refused_import_keeps_its_cause(table):
    table.outsider.send("post", "campaigns/import/", json.dumps(exported(table, table.keeper)).encode()[:-20])
    told = how_far(table.outsider, "campaigns/import/").json()
    assert told["state"] == "failed" and "not a whole Endtimes export" in told["message"]


def test_a_vault_comes_and_goes_by_degrees(table, stages):
    files = {f"{n}.md": f"![[{n}.png]]" for n in range(4)} | {f"{n}.png": picture((n, 0, 0)) for n in range(4)}
    path = f"campaigns/{table.id}/journal/imports/"
    sent = table.keeper.client.post(f"/api/v1/{path}", {"file": SimpleUploadedFile("a.zip", zipped(files))})
    assert sent.status_code == 201 and how_far(table.keeper, path).json()["state"] == "done"
    download(table.keeper, f"campaigns/{table.id}/journal.zip")
    for stage in "Reading the files", "Reading pictures", "Working out the changes", "Writing the journal":
        assert rises(stages[stage]), stage


def test_an_import_that_has_arrived_goes_on_when_its_sender_leaves(site):
    kim = site.account("kim")
    path = f"campaigns/{campaign_with(kim)}/journal/imports/"
    files = {f"{n}.md": "The pumps go on, under [[the Crypt]].\n\n" * 20 for n in range(150)}
    request = kim.build_request("POST", path, files={"file": ("a.zip", zipped(files))})

    def state():
        return kim.get("progress/", params={"of": f"/api/v1/{path}"}).json().get("state")

    with closing(HTTPConnection("127.0.0.1", site.port)) as sender:
        sender.request("POST", request.url.path, request.read(), dict(request.headers))
        eventually(state)
    eventually(lambda: state() == "done", patience=120)
    assert kim.get(path.removesuffix("imports/")).json()["results"]


def test_a_command_shows_progress_on_a_terminal_and_not_in_a_log(site):
    site.account("kim")
    ours, theirs = pty.openpty()
    subprocess.run([*site.program, "backup", site.folder / "a"], env=site.env, stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):  # which is how a terminal ends
        while piece := terminal.read(1000):
            shown += piece
    assert b"% Copying the database" in shown
    assert site.run("backup", site.folder / "a").stderr == ""
