"""The examples in docs/api.md are run as they stand, and Schemathesis holds the API to its schema."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.remote import roll

GUIDE = (Path(__file__).parents[3] / "docs/api.md").read_text("utf-8")


@pytest.fixture
def keeper(site):
    keeper = site.account("kim")
    keeper.post("campaigns/sample/").raise_for_status()
    token = keeper.headers["Authorization"].removeprefix("Bearer ")
    keeper.env = {**os.environ, "SITE": site.direct, "TOKEN": token, "no_proxy": "127.0.0.1", "PYTHONUNBUFFERED": "1"}
    return keeper


def example(language, start=""):
    [code] = re.findall(rf"```{language}\n({re.escape(start)}.*?)```", GUIDE, re.S)
    return code


def test_curl_fetches_a_party_edits_and_rolls(keeper):
    run = subprocess.run(
        ["bash", "-e", "-c", example("sh")], env=keeper.env, capture_output=True, text=True, check=True
    )
    party, edited, rolled = map(json.loads, run.stdout.splitlines())
    assert [each["name"] for each in party["results"]][:2] == ["Father Michael", "Candide Rotor"]
    assert (edited["hp"]["current"], rolled["result"]["lost"]) == (9, 4)


def test_python_follows_a_campaign(keeper):
    command = [sys.executable, "-c", example("python")]
    with subprocess.Popen(command, env=keeper.env, stdout=subprocess.PIPE, text=True) as follower:
        try:
            assert follower.stdout.readline().startswith("1 kim A new character.")
            event = roll(keeper, 1)
            assert f"{event['seq']} kim {event['steps'][0]}\n" in follower.stdout
        finally:
            follower.kill()


def test_the_rulebook_takes_its_example(table):
    book = table.keeper.ok("patch", f"campaigns/{table.id}/rulebook/", json.loads(example("json", '{"skills"')))
    assert [tome["spells"] for tome in book["tomes"] if tome["name"] == "The Ferry Ledger"] == [["Still the Water"]]
    assert book["thresholds"]["temporary_loss"] == 8


CONFIG = """
seed = 1
[parameters]
"path.id" = 1
"path.session" = 1
[generation]
max-examples = 3
database = "none"
no-shrink = true
[[operations]]  # it cannot write TOML
include-name = "PUT /api/v1/campaigns/{id}/rulebook.toml"
enabled = false
"""
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_nothing(site, keeper, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{site.direct}/api/v1/schema/", "--phases", "fuzzing", "--checks", CHECKS, "--no-color"),
        *("--header", f"Authorization: {keeper.headers['Authorization']}", "--suppress-health-check", "all"),
        # These would leave the later calls nothing to work on.
        *("--exclude-method", "DELETE", "--exclude-path-regex", "delete-campaign|confirm-death"),
    ]
    run = subprocess.run(command, env=keeper.env, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:]
