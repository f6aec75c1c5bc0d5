"""What an import did or would do, for the page and for REST."""

from collections.abc import Iterator
from os.path import commonprefix

from campaigns.journal.vault.merging import Merge, values_here
from campaigns.journal.vault.paths import shortened
from campaigns.journal.vault.planning import Plan
from sheets.fields import Json

MOST_SKIPPED = 200  # that are named
MOST_LINES, LONGEST_LINE = 6, 300  # of a conflict's differences, on each side
LEAD_IN = 60  # characters before the first difference in a longer line
FIELDS = {"keeper_notes": "notes", "due": "due time", "pdf": "PDF", "hp": "HP", "mp": "MP", "san_loss": "SAN loss"}


def _worded(fields: list[str]) -> str:
    return ", ".join(FIELDS.get(each, each.replace("_", " ")) for each in fields)


def about(merge: Merge) -> str:
    if merge.contested == ["deleted"]:
        return "Changed in the file, but deleted here."
    return {
        "new": "",
        "updated": f"From the file: {_worded(merge.taken)}.",
        "conflict": f"Changed both here and in the file: {_worded(merge.contested)}.",
        "kept": "What is here is kept.",
        "deleted": "It was deleted here, and stays so.",
        "unchanged": "",
    }[merge.outcome]


def _from_its_difference(line: str, others: list[str]) -> str:
    """A paragraph is one long line, and its two versions may begin alike."""
    alike = max((len(commonprefix([line, other])) for other in others), default=0)  # noqa: RUF071 (they are no paths)
    start = alike - LEAD_IN if len(line) > LONGEST_LINE else 0
    return shortened("…" + line[start:] if start > 0 else line, LONGEST_LINE)


def _lines_only_in(text: str, other: str) -> list[str]:
    shared = set(other.split("\n"))
    return [line for line in text.split("\n") if line.strip() and line not in shared]


def _side(lines: list[str], others: list[str]) -> Json:
    shown = [_from_its_difference(line, others[:MOST_LINES]) for line in lines[:MOST_LINES]]
    return {"lines": shown, "more": len(lines) - len(shown)}


def sides(merge: Merge) -> dict[str, Json]:
    """For a conflict in words: the lines that are only `here`, and those that are only in the `file`."""
    values = values_here(merge.record) if merge.record and merge.contested else {}
    worded = [key for key in merge.contested if isinstance(values[key], str)]
    here, file = ("\n".join(side[key] for key in worded) for side in (values, merge.in_file))
    only_here, only_in_file = _lines_only_in(here, file), _lines_only_in(file, here)
    return {"here": _side(only_here, only_in_file), "file": _side(only_in_file, only_here)}


def file_json(merge: Merge) -> Json:
    return {
        "path": merge.path,
        "title": merge.title,
        "type": "character" if merge.is_character else "entry",
        "outcome": merge.outcome,
        "changed": merge.contested
        if merge.outcome == "conflict"
        else merge.taken
        if merge.outcome == "updated"
        else [],
        "shared": merge.changes_what_players_see,
    }


def skipped(plan: Plan) -> list[Json]:
    """Whole folders come first, so that a long list does not hide them."""
    causes = sorted(plan.upload.skipped.items(), key=lambda each: (not each[0].endswith("/"), each[0]))
    rows = [{"path": path, "cause": cause} for path, cause in causes[:MOST_SKIPPED]]
    return rows + [{"path": "…", "cause": f"And {len(causes) - MOST_SKIPPED:,} more."}] * (len(causes) > MOST_SKIPPED)


def remarks(merge: Merge) -> list[str]:
    """Those on how a file was read matter only when something is taken from it."""
    return merge.match.note.remarks if merge.taken else []


def notes(plan: Plan) -> Iterator[str]:
    for merge in plan.merges:
        if merge.outcome == "conflict":
            advice = "Nothing is taken from it until you name it in `keep` or `replace`."
            yield f"{merge.path}: A conflict. {about(merge)} {advice}"
        elif merge.changes_what_players_see:
            yield f"{merge.path}: “{merge.title}” is shared, so the players see it change."
        elif merge.outcome == "deleted":
            yield f"{merge.path}: {about(merge)}"
        yield from (f"{merge.path}: {remark}" for remark in remarks(merge))
    yield from (f"{each['path']}: Skipped. {each['cause']}" for each in skipped(plan))
