"""Who is at the table."""

from campaigns.action import Action, Who
from campaigns.turn import Turn


def join(turn: Turn) -> None:
    turn.set(turn.viewer.member, active=True)
    turn.play.announce("table.joined", name=turn.viewer.member.name)


JOIN = Action("join", "New player", join, on_character=False, who=Who.MEMBER, rolls=False, routed=False)
