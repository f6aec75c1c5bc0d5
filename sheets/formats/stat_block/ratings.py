"""Lists of names with chances. One with damage after it is an attack, under whichever label it stands."""

import re

from sheets.formats.languages import english_skill
from sheets.formats.record import Attack, Rating, Record
from sheets.formats.skills import is_skill, our_names
from sheets.formats.stat_block import attacks
from sheets.formats.stat_block.cells import HALF_AND_FIFTH
from sheets.formats.stat_block.page import Body
from sheets.formats.stat_block.sections import Section

HALVES = HALF_AND_FIFTH.pattern
IN_COLUMNS = r"[ \t/]\d\d?[ \t/]\d\d?(?=[\t\n,])"  # a half and a fifth with no brackets
# A weapon in a table may have no chance of its own, which is written `?%`.
# A figure with no % and no `(25/10)` after it has to end its entry, or be followed by damage.
BARE = r"(?<=[\s:]\d\d)(?<!,\s\d\d)(?=[,;]|\.?\n|\.?\Z|\s\d?D\d)|(?<=[\s:]\d)(?=[,;]|\.?\n|\.?\Z)"
CHANCE = re.compile(
    rf"(?i)(?<![\d./+])(?<!\d[-D])(?P<value>\d{{1,3}}|\?(?=%))"
    rf"(?:\s?%\*{{0,3}}(?:,?\s?{HALVES}|{IN_COLUMNS})?|\s?{HALVES}|{IN_COLUMNS}|{BARE})\*{{0,3}}"
)
IN_A_SENTENCE = re.compile(r" (?:chance|of|to|per|more|less|that|likely|bonus|penalty)\b", re.I)
DICE = r"(?i:\b\d{1,2}D\d{1,3}(?: ?[-+] ?(?:\d{1,2}D\d{1,3}|\d\d?\b|db\b|damage bonus))*+)"  # no name has any
# A full stop ends a sentence, unless it opens a calibre or closes `Mech.`
SEPARATOR = re.compile(r"[()]|[,;%\t]|(?<=[%)\d])\.(?!\d)|(?<=\w{5})\.(?!\d)|\A\.(?!\d)|" + DICE)
FAMILY = re.compile(r"([^()]{2,30})\(([^()]*)")
NOT_A_NAME = re.compile(r"^\(|\b(?:at|an?|and|or|of|to|is|has|by|the|with|about)$|^(?i:lethality|armou?r piercing)\b")
# What is left of a sentence that runs up to a name: `+ poison Claw`, `held until freed Dodge`.
REMAINS = re.compile(r"(?s).*\b[a-z]+[.)]?\s(?![^(]*\))(?=[A-Z]|\.\d)")
LEAD = re.compile(r"(?i)[\s.*:]*?(?:\([^()]*\):?\s){0,3}(?:(?:and|or|attacks? with)\s)?(?=[^\s.*:]|\.\d)")
RATE = re.compile(r"(?:up to )?\d(?:-\d)?(?: ?\([^()]*\))?[.:]? (?=[A-Z]|\.\d)")  # of `Attacks per round: 2`
LAST_IS_DODGE = re.compile(r"(?s).+\s(?=Dodge$)")
COMBAT = ("weapons", "rate")
LONGEST_NAME = 160


def read(body: Body, section: Section, record: Record) -> None:
    position, family = section.start, ""
    last: Attack | None = None
    for chance in CHANCE.finditer(body.text, section.start, section.end):
        if chance.start() < position or IN_A_SENTENCE.match(body.text, chance.end()):
            continue
        start, end = _name(body, position, chance.start(), section.kind == "rate" and position == section.start)
        attack = Attack(body.words(start, end), None if chance["value"] == "?" else int(chance["value"]))
        more = re.compile(rf"(?:[ \t]\d{{1,3}}%){{{body.columns - 1}}}").match(body.text, chance.end())
        after = attacks.read_damage(body, (more or chance).end(), section.end, attack)
        opening = FAMILY.fullmatch(attack.name) if "(" in body.text[start:end] else None
        skipped = body.text[max(position, start - LONGEST_NAME) : start]
        known = bool(attack.damage) or is_skill(attack.name, body.world)
        if not _is_an_entry(section, known, attack, chance, body.text[start:end], skipped) or (opening and last):
            continue
        attacks.note_the_rest(body, position, start, last)
        body.claim(start, after)
        family = "" if ")" in skipped else family
        if opening:  # Sciences (Biology 70%, Physics 20%), or Climb (40%)
            family, attack.name = opening[1].strip(), opening[2].strip()
        name = f"{family} ({attack.name})" if family and attack.name else family or attack.name
        if more and more[0]:
            body.by_column[name] = [attack.chance or 0, *map(int, re.findall(r"\d+", more[0]))]
        position, last, attack.name = after, None, name
        record.sources[name] = body.line(start).quote
        if attack.damage or (section.kind in COMBAT and not our_names(name, body.world)):
            others = list(attacks.alternatives(body, after, section.end, attack))
            position, last = others[-1] if others else (after, attack)
            record.attacks += [attack, *(other for _, other in others)]
        else:
            language = section.kind == "languages" and "language" not in english_skill(name).lower()
            record.skills.append(Rating(f"Language ({english_skill(name)})" if language else name, attack.chance or 0))
    attacks.note_the_rest(body, position, section.end, last)


def _is_an_entry(section: Section, known: bool, attack: Attack, chance: re.Match[str], name: str, skipped: str) -> bool:
    """Whether this is a skill or attack, not prose; stricter outside lists. `skipped`: text since the last entry."""
    if not re.search(r"[^\W\d]|\.\d\d", name) or NOT_A_NAME.search(name):
        return False
    bare = not re.search(r"[%(*]", chance[0])  # no % and no half and fifth in brackets
    follows_on = not re.search(r"\w", skipped)
    if section.kind not in (*COMBAT, "skills", "languages"):
        if bare or not known:
            return not bare and follows_on and section.kind == "unlabelled" and _is_short(name, 3)
        return bool(attack.damage) or not re.search(r"\w", skipped.rpartition("\n")[2])
    if bare:
        return known or (section.kind not in COMBAT and follows_on and _is_short(name, 3))
    return known or _is_short(name, 6 if follows_on and "." not in skipped else 4)


def _is_short(name: str, words: int) -> bool:
    return len(re.sub(r"\([^()]*\)?", "", name).split()) <= words


def _name(body: Body, floor: int, end: int, after_rate: bool) -> tuple[int, int]:
    """The span of the name before a chance, reaching back no further than the end of the previous entry."""
    text = body.text
    start = floor = max(floor, end - LONGEST_NAME)
    end = start + len(text[start:end].rstrip(" \t\n:=*,-"))
    end -= bool(re.search(r"[a-z]{3}\.$", text[start:end]))  # `Claw. 45%`
    depth = 0
    for mark in SEPARATOR.finditer(text[floor:end]):
        closes_nothing = mark[0] == ")" and not depth
        depth = max(0, depth + {"(": 1, ")": -1}.get(mark[0], 0))
        abbreviates = mark[0] == "." and is_skill(text[start:end].strip(), body.world)
        if closes_nothing or not (depth or mark[0] == ")" or abbreviates):
            start = floor + mark.end()
    above, _, line = text[start:end].rpartition("\n")
    if above.strip() and not _is_wrapped(body, start, above, line):
        start += len(above) + 1
    if lead := LEAD.match(text, start, end):
        start = lead.end()
    name = text[start:end]
    in_a_sentence = name[:1].islower() or re.match(r"\+|\d " if after_rate else r"\+", name) or not _is_short(name, 5)
    remains = LAST_IS_DODGE.match(text, start, end) or (after_rate and RATE.match(text, start, end)) or None
    remains = remains or (REMAINS.match(text, start, end) if in_a_sentence else None)
    return remains.end() if remains else start, end


def _is_wrapped(body: Body, start: int, above: str, line: str) -> bool:
    """Whether a name starts on the line above: `Library` and `Use`, but not `+ poison` and `Claw`."""
    words = above.strip()
    if words.count("(") > words.count(")") or our_names(f"{words} {line}", body.world):
        return True
    if re.search(r"(?i)[\n+:]|\dD\d|n/a|damage|\)$", above.rstrip()) or body.text[start - 1] in "\n\t":
        return False
    return not (words[0].islower() or words[0] == "(" or words.isdigit()) or line[:1].islower()
