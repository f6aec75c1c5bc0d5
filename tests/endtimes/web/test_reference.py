import re
from pathlib import Path

from campaigns.actions import RULES

CHAPTERS = sorted((Path(__file__).parents[3] / "docs" / "rules").glob("*.md"))


def test_every_link_from_a_result_or_a_chapter_leads_somewhere(db, client):
    links = {link for chapter in CHAPTERS for link in re.findall(r"\]\(([\w./-]+\.md[^)]*)\)", chapter.read_text())}
    for link in links | set(RULES.values()):
        chapter, _, heading = link.partition("#")
        page = client.get(f"/rules/{chapter}")
        assert page.status_code == 200, link
        assert not heading or f'id="{heading}"' in page.text, link
    assert client.get("/rules/nothing.md").status_code == 404


def test_every_ruling_that_the_code_cites_is_stated():
    root = CHAPTERS[0].parents[2]
    code = "".join(
        path.read_text() for package in ("rules", "sheets", "campaigns") for path in (root / package).rglob("*.py")
    )
    stated = set(re.findall(r"Ruling ([STCW]\d+)", "".join(chapter.read_text() for chapter in CHAPTERS)))
    assert set(re.findall(r"\b[STCW]\d{1,2}\b", code)) <= stated
