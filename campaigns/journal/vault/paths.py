"""What a path says: a title, a folder, a kind, and which file a link or an embed means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from posixpath import dirname, join, normpath
from typing import Generic, TypeVar

from campaigns.journal.link_syntax import folded, folded_path

T = TypeVar("T")
NOTION_ID = re.compile(r" [0-9a-f]{32}\b")
KINDS = {
    "place": r"places?|locations?|locales?|sites?|rooms?|areas?|buildings?|cit(?:y|ies)|towns?|regions?",
    "clue": r"clues?|evidence|leads?",
    "handout": r"hand ?outs?|props?",
    "note": r"notes?|npcs?|characters?|people|persons?|cast|monsters?|creatures?",
}


def stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0].strip() or name


def without_ids(name: str) -> str:
    """Notion adds one to each name that it exports."""
    return NOTION_ID.sub("", name)


def shortened(name: str, length: int) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def words_of(name: str) -> str:
    return " ".join(re.findall(r"[a-z]+", folded(without_ids(name))))


def kind_called(name: str) -> str | None:
    """`Location`, `02 - Places`, `Player handouts` and `Clues and rumours` name a kind. `The Sunken City` does not."""
    words = words_of(name)
    for kind, names in KINDS.items():
        if (found := re.search(rf"\b(?:{names})\b", words)) and (found[0] == words or found[0].endswith("s")):
            return kind
    return None


def kind_of_folder(path: str) -> str | None:
    """The innermost folder that names a kind decides."""
    return next(filter(None, map(kind_called, reversed(path.split("/")))), None)


def top_folder(paths: Iterable[str]) -> str:
    """The one folder that holds them all, with its slash, or nothing."""
    tops = {path[: path.find("/") + 1] for path in paths}
    return tops.pop() if len(tops) == 1 else ""


def shared_folders(paths: list[str]) -> list[str]:
    """Each folder that holds them all, outermost first: nothing, `Downloads/`, `Downloads/Vault/`."""
    found = [""]
    while top := top_folder(path.removeprefix(found[-1]) for path in paths):
        found.append(found[-1] + top)
    return found


def root_of(paths: Iterable[str]) -> str:
    """The top folder, if it is only the vault's name. `Places` is more than that, but `Dark Places` is not."""
    top = top_folder(paths)
    names_a_kind = any(re.fullmatch(rf"[\W\d]*(?:{names})", folded(top)) for names in KINDS.values())
    return "" if names_a_kind else top


class Finder(Generic[T]):
    """Finds things by name as Obsidian does: at the path given, or else the nearest of that name."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self.by_name: dict[str, list[tuple[str, T]]] = defaultdict(list)
        for path, thing in named:
            self.by_name[folded(path.rpartition("/")[2])].append((folded_path(path), thing))

    def find(self, address: str, start: str) -> T | None:
        """`start` is the path of the file in which the address is written."""
        if len(found := self.by_name.get(folded(address.rpartition("/")[2]), [])) < 2:
            return found[0][1] if found else None
        beside, ending = folded_path(normpath(join(dirname(start), address))), "/" + folded_path(address)
        folders = folded_path(dirname(start)).split("/")

        def nearness(each: tuple[str, T]) -> tuple[bool, bool, int]:
            shared = takewhile(lambda pair: pair[0] == pair[1], zip(folders, each[0].split("/"), strict=False))
            return each[0] == beside, f"/{each[0]}".endswith(ending), len(list(shared))

        return max(found, key=nearness)[1]
