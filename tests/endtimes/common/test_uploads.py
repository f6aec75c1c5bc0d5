"""Every way in for a picture."""

import base64
import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from sheets import pictures
from sheets.models import Picture
from tests.cast import png

KEY = {"Idempotency-Key": "k"}


@pytest.fixture
def decoded(table, monkeypatch):
    """For each picture that is decoded, whether the request held a transaction then."""
    blocks, seen, shrunk = connection.atomic_blocks, [], pictures._shrunk
    the_tests_own = len(blocks)

    def watched(*args):
        seen.append(len(blocks) > the_tests_own)
        return shrunk(*args)

    monkeypatch.setattr(pictures, "_shrunk", watched)
    return seen


@pytest.mark.parametrize("by_rest", [False, True])
@pytest.mark.parametrize("of_entry", [False, True])
def test_an_upload_is_decoded_outside_the_lock_and_saved_once(table, decoded, by_rest, of_entry):
    entry = table.run("write-entry", title="Map")["result"]["entry"]
    path = f"/journal/{entry}/pictures/" if of_entry else f"/characters/{table.hero}/portrait/"

    def send(file):
        if not by_rest:
            return table.keeper.browser.post(path, {"file": file}, headers=KEY | {"HX-Request": "true"})
        method, body = "POST" if of_entry else "PUT", encode_multipart(BOUNDARY, {"file": file})
        return table.keeper.client.generic(method, "/api/v1" + path, body, MULTIPART_CONTENT, headers=KEY)

    seq, refusal = table.seq, send(SimpleUploadedFile("cut.png", png().read()[:40]))
    assert refusal.status_code == 400 and "not a whole" in refusal.text
    assert send(png()).status_code == send(png()).status_code < 300
    assert (table.seq, Picture.objects.count()) == (seq + 1, 1)
    assert decoded and not any(decoded)


def with_a_png(table, path):
    table.keeper.tap(f"/characters/{table.hero}/portrait/", file=png())
    export = json.load(BytesIO(table.keeper.send("get", path).getvalue()))
    return export | {"pictures": dict.fromkeys(export["pictures"], base64.b64encode(png().read()).decode())}


def test_a_portrait_that_characters_share_is_decoded_and_stored_once(table, decoded):
    export = with_a_png(table, f"characters/{table.hero}/export/")
    text = json.dumps(export | {"characters": export["characters"] * 5})
    decoded.clear()
    answer = table.keeper.send("post", f"campaigns/{table.id}/imports/", {"text": text}, Idempotency_Key="k")
    assert [bool(each["portrait"]) for each in answer.json()["characters"]] == [True] * 5
    assert (decoded, Picture.objects.count()) == ([False], 2)


def test_a_campaigns_pictures_are_decoded_outside_the_lock(table, decoded):
    export = with_a_png(table, f"campaigns/{table.id}/export/")
    decoded.clear()
    assert table.keeper.send("post", "campaigns/import/", export, Idempotency_Key="k").status_code == 201
    assert decoded == [False]
