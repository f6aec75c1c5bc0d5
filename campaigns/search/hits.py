"""What a search finds, with an excerpt of the text around the match."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise

from campaigns.search.words import FOLDING, Term, fold
from sheets.fields import Json

EXCERPT = 160  # characters
LEAD = 40  # of those, before the match


@dataclass(frozen=True)
class Marked:
    """Plain text, with the start and the end of each match in it."""

    text: str
    marks: list[tuple[int, int]]

    @property
    def pieces(self) -> list[str]:
        """The text cut at the marks, so that every second piece is a match."""
        cuts = [0, *(cut for mark in self.marks for cut in mark), len(self.text)]
        return [self.text[start:end] for start, end in pairwise(cuts)]


@dataclass(frozen=True)
class Hit:
    type: str  # the `KIND` of a record
    id: int
    title: Marked
    excerpt: Marked
    seq: int = 0  # of an event

    def json(self) -> Json:
        found = {"type": self.type, "id": self.id, "title": self.title.text}
        return found | {"excerpt": self.excerpt.text, "marks": self.excerpt.marks}


def marked(terms: list[Term], text: str) -> Marked:
    folded = fold(text)
    marks: list[tuple[int, int]] = []
    ends = list(accumulate(map(len, map(FOLDING.__getitem__, map(ord, text)))))  # of each character, once folded
    for start, end in sorted(found.span() for term in terms for found in term.pattern.finditer(folded)):
        first, last = bisect_right(ends, start), max(bisect_left(ends, end) + 1, bisect_right(ends, end))
        if marks and first <= marks[-1][1]:
            first, last = marks[-1][0], max(last, marks.pop()[1])
        marks.append((first, last))
    return Marked(text, marks)


def excerpt(terms: list[Term], text: str) -> Marked:
    """From the line that matches the most terms, or else from the top."""
    lines = text.split("\n")
    scores = [sum(bool(term.pattern.search(line)) for term in terms) for line in fold(text).split("\n")]
    best = scores.index(max(scores))
    match = marked(terms, lines[best]).marks[0][0] if scores[best] else 0
    rest = " ".join(lines[best : best + EXCERPT])
    start = max(0, match - LEAD)
    start = start and (rest.find(" ", start, match) + 1 or start)
    end = start + EXCERPT
    if end < len(rest) and (space := rest.rfind(" ", end - LEAD, end)) > 0:
        end = space
    return marked(terms, "…" * (start > 0) + rest[start:end] + "…" * (end < len(rest)))
