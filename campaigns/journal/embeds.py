"""Pictures that a text places by their file's name: `![[map.png|300]]` and `![A map](maps/map.png)`."""

from collections.abc import Sequence
from urllib.parse import unquote

from campaigns.journal.link_syntax import WrittenLink, embeds_in, folded, folded_path, replaced

WIDTH = "\\|"  # escaped, or it would split a table's cell


def place_of(path: str, names: Sequence[str]) -> int | None:
    """Among an entry's pictures, from 1. Of namesakes it is the one whose folders fit, and then the newest."""
    file = path.rpartition("/")[2]
    found = [
        (f"/{name}".endswith(f"/{path}") or path.endswith(f"/{name}"), place)
        for place, name in enumerate(map(folded_path, names), 1)
        if name.rpartition("/")[2] == file
    ]
    return max(found)[1] if found else None


def numbered(text: str, names: Sequence[str], *, keep_missing: bool = False) -> str:
    """With each picture called by its place, as in `![A map](2)`. One that is missing leaves only its caption."""
    if "![" not in text:
        return text

    def by_place(embed: WrittenLink) -> str:
        if place := place_of(embed.path, names):
            return f"![{embed.words}{embed.width and WIDTH + embed.width}]({place})"
        return text[embed.start : embed.end] if keep_missing else embed.words

    return replaced(text, embeds_in(text), by_place)


def named_in_secrets(whole: str, public: str, names: Sequence[str]) -> list[int]:
    """The places of the pictures whose name was cut out, however it was written, as by `portrait: ghoul.png`."""
    if not any(names):
        return []
    whole, public = folded(unquote(whole)), folded(unquote(public))
    files = (folded(name.rpartition("/")[2]) for name in names)
    return [place for place, file in enumerate(files, 1) if file and whole.count(file) > public.count(file)]
