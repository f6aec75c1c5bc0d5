"""The rolls that a sheet opens on. They are chosen as it loads, and its socket repeats them, so none moves in play."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, partial

from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.log import habits
from campaigns.visibility.viewer import Viewer
from endtimes.web.character import sheet_contexts
from endtimes.web.display import Context
from endtimes.web.rulesets import pages_of
from sheets.fields import Json

PLACES = 6
HABIT = 2  # rolls


def arranged(usual: Iterable[str], rolled: Counter[str]) -> list[str]:
    """Habits take the places of the usual rolls that are made least. The rest stay where the thumb knows them."""
    places = list(dict.fromkeys(usual))[:PLACES]
    newcomers = sorted(name for name, times in rolled.items() if times >= HABIT and name not in places)
    kept = sorted(places + newcomers, key=lambda name: -rolled[name])[:PLACES]
    arriving = [name for name in newcomers if name in kept]
    return [name if name in kept else arriving.pop(0) for name in places] + arriving


def sheet(viewer: Viewer, subject: int, query: QueryDict) -> Context:
    """A sheet's whole context."""
    context = sheet_contexts.sheet(viewer, subject)
    if not context["readable"]:
        return context
    seat, c, pages = viewer.seat(subject), context["c"], pages_of(viewer.campaign)
    tile_of = cache(partial(pages.tile, seat.sheet, c))

    def tiles(names: Iterable[str]) -> dict[str, Json]:
        return {name: tile for name in names if (tile := tile_of(name))}

    def as_called_now(name: str) -> str:
        """The rulebook may have renamed a skill, or a pool's ability, since the page was loaded."""
        present_name = viewer.campaign.world.rulebook.present_name
        return name if tile_of(name) else " + ".join(map(present_name, name.split(" + ")))

    if not (names := list(map(as_called_now, query.getlist("most")[:PLACES]))):
        rolled = habits.rolled(viewer, seat)
        usual = tiles(pages.usual_rolls(c, viewer.campaign.world))
        names = arranged(usual, Counter({name: rolled[name] for name in tiles(rolled)}))
    return context | {"most_used": tiles(names), "page_query": urlencode({"most": names}, doseq=True)}
