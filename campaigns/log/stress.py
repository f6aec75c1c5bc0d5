"""Whose Order "prolonged stress and violence" may lower as a game session ends (T23)."""

from campaigns.log import movements, periods
from campaigns.log.net_effects import SAN
from campaigns.models import Campaign, Seat
from campaigns.visibility.viewer import Viewer
from rules.core.world import World

SESSIONS_OF_FIGHTING = 3
SHARE_LOST = 5
FIGHTING = ("start-fight", "join-fight", "attack", "defend", "end-turn")


def is_played(world: World) -> bool:
    return world.ruleset.has_san and world.options.traits


def reasons(viewer: Viewer) -> dict[Seat, str]:
    """Those of the party who qualify now, and why. It counts secret events, so it is for keepers."""
    campaign = viewer.campaign
    if not is_played(campaign.world):
        return {}
    party = [seat for seat in viewer.roster.in_play if seat.sheet.sanity.has_san and seat.sheet.sanity.order]
    sessions = [period for period in periods.periods(campaign) if not period.downtime][-SESSIONS_OF_FIGHTING:]
    ledgers = movements.ledgers(campaign, party, sessions[-1].first, sessions[-1].last)
    enough = len(sessions) == SESSIONS_OF_FIGHTING
    fought = [_fighters(campaign, each.first, each.last) for each in sessions] if enough else [set()]
    found = {}
    for seat in party:
        ledger, why = ledgers[seat.pk], []
        lost = sum(max(0, each.before - each.after) for each in ledger.movements[SAN])
        if all(seat.pk in fighters for fighters in fought):
            why.append("fought in each of the last three sessions")
        if lost and SHARE_LOST * lost >= ledger.first[SAN]:
            why.append(f"lost {lost} of {ledger.first[SAN]} SAN in this session")
        if why:
            found[seat] = ", and ".join(why)
    return found


def _fighters(campaign: Campaign, first: int, last: int) -> set[int]:
    events = campaign.events.originals_in_force().filter(seq__range=(first, last), kind="combat", action__in=FIGHTING)
    return {seat for pair in events.values_list("character", "others") for seat in pair if seat}
