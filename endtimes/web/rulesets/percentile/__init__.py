"""The percentile game's parts of the pages."""

from collections.abc import Iterator
from types import MappingProxyType

from campaigns.models import Seat
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Choice, Context, Figure, Remark
from endtimes.web.prose.rolling_text import Phrase
from endtimes.web.reversing import url
from endtimes.web.rulesets import dot_phrases, dot_sanity
from endtimes.web.rulesets.base import PERSON, READY, HorrorPanel, RulesetPages, Step, horror_values, saved_horrors
from endtimes.web.rulesets.percentile import fights, paper, phrases, sheets, stat_block
from rules.core import clock
from rules.core.sheet import CHARACTERISTICS, Sheet, plain
from rules.core.world import DURATIONS, World
from rules.percentile import figures, injury
from rules.percentile.combat import styles
from rules.percentile.sanity import bouts
from rules.percentile.skills import values
from rules.percentile.skills.chance import rollable
from sheets.fields import Json

SKILL_PAIRS = {
    "Implant": ("Surgery", "Hypertech"),
    "Operation": ("Surgery", "Medicine"),
    "Hypershadow": ("Hypertech", "Medicine"),
    "Domain theory": ("Hypertech", "Physics"),
    "Advanced drug": ("Pharmacy", "Hypertech"),
}


class PercentilePages(RulesetPages):
    folders = ("percentile", "dot_sanity")
    dot_words = dot_sanity.Words(track="Dot sanity", editor="Dot sanity", humanity="Moral Humanity")
    sheet_tabs = MappingProxyType({"first": "Roll", "second": "Mind"})
    actions_tab = "first"
    party_heading = "Investigators"
    watched_label = "Skills"
    usual_dice = "1D100"
    group_roll = "group-skill-check"
    table_regions = ("link",)
    import_prompt = "Paste stat blocks or a table, or drop files from The Dhole's House, Foundry, CCFOLIA or Endtimes"
    new_kinds = MappingProxyType({**RulesetPages.new_kinds, "creature": "Creature"})
    steps = MappingProxyType(
        {
            "start": Step("Body", ["characteristics", "age"]),
            "life": Step("Life", ["origin", "occupation"]),
            "skills": Step("Skills", ["budget", "points"]),
            "mind": Step("Mind", ["edit/mind"]),
            "person": PERSON,
            "ready": READY,
        }
    )
    # For this ruleset's own templates.
    extras = styles.EXTRAS
    bout_choices = staticmethod(bouts.on_offer)
    times = staticmethod(fights.times)

    sheet = staticmethod(sheets.sheet)
    usual_rolls = staticmethod(sheets.usual_rolls)
    tile = staticmethod(sheets.tile)
    facts = staticmethod(sheets.facts)
    has_body = staticmethod(stat_block.has_body)
    stat_block = staticmethod(stat_block.stat_block)
    editor = staticmethod(sheets.editor)
    creation = staticmethod(sheets.creation)
    injury = staticmethod(fights.injury)
    card_notes = staticmethod(fights.card_notes)
    combatant_options = staticmethod(fights.options)
    printed = staticmethod(paper.printed)
    summary = staticmethod(paper.summary)
    imported = staticmethod(paper.imported)

    def skill_pairs(self, world: World) -> dict[str, tuple[str, str]]:
        """The usual combined rolls, as far as the rulebook has their skills."""
        named = world.rulebook.present_name
        pairs = {work: (named(one), named(other)) for work, (one, other) in SKILL_PAIRS.items()}
        return {work: pair for work, pair in pairs.items() if world.rulebook.skills.keys() >= set(pair)}

    def vitals(self, c: Json) -> list[Figure]:
        tracks = [("SAN", c["sanity"]), ("HP", c["hp"]), ("MP", c["mp"])]
        return [
            Figure(label, track["current"], track["max"], label.lower(), adjustable=True)
            for label, track in tracks
            if track["current"] is not None
        ]

    def roster_figures(self, c: Json) -> list[Figure]:
        mind = c["sanity"]
        this_hour = (mind["lost_this_hour"], mind["breaking_point"]) if mind["current"] else (None, None)
        return [
            Figure("SAN", mind["current"], key="san", adjustable=True),
            Figure("This hour", *this_hour),
            sheets.hit_points(c, danger=bool(sheets.incapacity(c))),
            sheets.magic_points(c),
            *dot_sanity.roster_figures(c),
        ]

    def troubles(self, c: Json, now: int) -> list[Remark]:
        return [
            Remark(sheets.disorder(c, now)),
            Remark(sheets.incapacity(c)),
            Remark("May collapse" if c["sanity"]["propped"] else ""),
            *dot_sanity.troubles(c),
        ]

    def mood(self, c: Json) -> str | None:
        state: str | None = c["sanity"]["state"]
        return state

    def sanity(self, c: Json) -> int | None:
        current: int | None = c["sanity"]["current"]
        return current

    def watched(self, sheet: Sheet, name: str, world: World) -> int | None:
        """A skill, a characteristic, Idea, Know or Luck."""
        if plain(name) in CHARACTERISTICS:
            return figures.characteristic(sheet, plain(name))
        if name.title() in figures.NAMED_ROLLS:
            return figures.named_roll(sheet, name.title())
        return values.effective_of(sheet, name, world) if sheet.skill_id(name) else None

    def overdue(self, viewer: Viewer, seats: list[Seat]) -> list[Seat]:
        living = {seat.pk: seat for seat in seats + tracker.combatants(viewer) if seat.status == Seat.Status.ACTIVE}
        return [seat for seat in living.values() if injury.out_of_time(seat.sheet, viewer.campaign.world)]

    def horror_panels(self, viewer: Viewer, npcs: list[Seat]) -> list[HorrorPanel]:
        creatures = [(horror_values(str(seat), seat.sheet.san_loss), False) for seat in npcs if seat.sheet.san_loss]
        horrors = saved_horrors(viewer, "cost") + creatures
        template = "percentile/table/horror-panel.html"
        panels = [HorrorPanel("san", "Show them something", "group-san-check", template, horrors)]
        if viewer.campaign.world.dots:
            panels.append(dot_sanity.horror_panel(viewer, "Show them something: dot sanity"))
        return panels

    def rolls(self, seat: Seat, world: World) -> Iterator[Choice]:
        for name in rollable(seat.sheet, world):
            yield Choice(f"{seat} · {name}", "post", url("act", seat.pk, "skill-check"), {"skill": name})

    def phrases(self, world: World) -> tuple[Phrase, ...]:
        own = (*phrases.LOSSES, *phrases.checks(tuple(world.rulebook.skills), world.rulebook.former_names))
        return (*own, dot_phrases.LOSS) if world.dots else own

    def therapies(self, world: World) -> dict[str, str]:
        own = {"psychoanalysis": "Psychoanalysis, monthly"}
        if world.plays("psychostructure"):
            own["deep"] = "Deep therapy, weekly"
            own["affliction"] = "The long cure of a biological affliction, monthly"
        return own | dot_sanity.THERAPIES if world.dots else own

    def settings(self, world: World) -> Context:
        return {"rungs": DURATIONS, "units": {unit: unit for unit in clock.UNITS}}

    def has_time(self, combatant: Json) -> bool:
        return bool(combatant["left"])

    def usual_skills(self, world: World) -> list[str]:
        """What the keeper most often calls for. A name comes once, however it is capitalised."""
        names = (*world.options.watched, "Spot Hidden", "Listen", "Idea", "Luck", "Dodge", "Sneak")
        first: dict[str, str] = {}
        for name in map(world.rulebook.present_name, names):
            first.setdefault(name.lower(), name)
        return list(first.values())

    def card_figure(self, card: Json) -> Figure:
        return sheets.hit_points(card["c"], danger=card["down"])
