"""Whatever happens at a table, in whatever order, the invariants hold and undo leads back to the start."""

from random import Random

import pytest

from campaigns.actions import ROUTED
from campaigns.engine import perform
from campaigns.models import Event
from tests.campaigns.examples import expert

pytestmark = pytest.mark.slow


def inputs(draw, table):
    other = draw.choice([table.hero, table.friend, table.villain])
    return {
        "san-check": {"loss": draw.choice(["0/1D4", "1/1D10", "1D6/1D20"]), "mythos": draw.random() < 0.5},
        "lose-san": {"loss": "1D8"},
        "reward-san": {"gain": "3D10"},
        "deep-therapy": {"therapist": other},
        "psychoanalysis": {"therapist": other},
        "reprogram": {"subject": other, "complexity": draw.randint(0, 5)},
        "cure-disorder": {"subject": other},
        "study-subject": {"subject": other},
        "observe": {"target": other},
        "skill-check": {"skill": draw.choice(["Climb", "Psychology", "Fist/Punch"])},
        "wound": {"damage": "1D6"},
        "first-aid": {"patient": other},
        "cast-spell": {"spell": "Ward"},
        "shift-trait": {"trait": draw.choice(["order", "disorder"]), "by": draw.randint(-4, 4)},
        "adjust": {"vital": draw.choice(["hp", "mp", "san"]), "by": draw.randint(-9, 9)},
        "advance-clock": {"minutes": draw.choice([10, 60, 10_000, 50_000])},
        **{slug: {} for slug in ["regain-order", "state-shift", "trait-test", "develop", "week-of-healing"]},
        **{slug: {} for slug in ["end-scene", "end-session"]},
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_long_run(table, monkeypatch, seed):
    draw = Random(seed)
    monkeypatch.setattr(perform, "CHANCE", Random(seed))
    for character in table.hero, table.friend:
        table.keeper.edit(expert(table, character), spells=[{"name": "Ward", "mp": "1D4", "san": "1D6"}])
    start, events = table.state(), []
    for _ in range(150):
        slug, data = draw.choice(list(inputs(draw, table).items()))
        on = (
            f"characters/{draw.choice([table.hero, table.friend])}"
            if (True, slug) in ROUTED
            else f"campaigns/{table.id}"
        )
        answer = table.keeper.send("post", f"{on}/actions/{slug}/", data)
        assert answer.status_code in (201, 400), answer.content
        if answer.status_code == 201:
            events.append(answer.json())
        if draw.random() < 0.03:
            table.configure(sanity="trait" if table.keeper.sheet(table.hero)["sanity"]["state"] is None else "classic")
            events.append(table.last)
        for sheet in table.keeper.get("characters/")["results"]:
            mind = sheet["sanity"]
            assert 0 <= mind["current"] <= (99 if mind["propped"] else mind["max"])
            assert 0 <= mind["order"] <= 10 and 0 <= mind["disorder"] <= 10
            assert 0 <= sheet["mp"]["current"] <= sheet["mp"]["max"]
            assert sum(sheet["untreated_wounds"]) <= sheet["hp"]["max"] - sheet["hp"]["current"]
    assert len(events) > 60
    for person in table.keeper, table.player, table.other:
        person.page(f"/campaigns/{table.id}/log/"), person.page(f"/characters/{table.hero}/")

    draw.shuffle(events)  # in any order, each with whatever builds on it
    for event in events:
        answer = table.keeper.undo(event, with_later=True)
        assert answer.status_code == 201 or answer.json()["blocked_by"] == []
    assert table.state() == start


@pytest.mark.parametrize("seed", range(3))
def test_a_muddled_fight_is_refused_or_played_and_undoes_to_where_it_began(table, seed, monkeypatch):
    """Attacks, defences and rounds in any order, with undos and rulings on earlier events among them."""
    chance, keeper, everyone = Random(seed), table.keeper, [table.hero, table.friend, table.villain]
    monkeypatch.setattr(perform.CHANCE, "getrandbits", Random(seed).getrandbits)
    arms = [{"name": "9mm automatic"}, {"name": "Sabre"}]
    for each in everyone:
        skills = [{"name": name, "value": 70} for name in ("Martial Arts", "Handgun", "Sabre", "Grapple")]
        keeper.edit(each, weapons=arms, skills=skills, characteristics={"dex": 21}, extra_hp=60)
        for extra in "Double Strike", "Double Block", "Bar/Throw/Sweep", "Block Weapon":
            keeper.act(each, "buy-extra", extra=extra)
    before, first = table.state(), table.seq

    def attack():
        return {
            "weapon": chance.choice(["9mm automatic", "Sabre", "Fist", "Grapple"]),
            "target": chance.choice(everyone),
            **chance.choice([{}, {}, {"aim": "limb"}, {"strikes": 2}, {"manoeuvre": "throw"}, {"manoeuvre": "disarm"}]),
        }

    def move():
        who, table_acts = f"characters/{chance.choice(everyone)}/actions", f"campaigns/{table.id}/actions"
        event = chance.choice(Event.objects.filter(seq__gt=first).values_list("pk", flat=True) or [0])
        request = chance.choice([each["id"] for each in table.waiting(keeper)] or [0])
        return chance.choice(
            [
                *[(f"{who}/attack/", attack())] * 6,
                *[(f"requests/{request}/answer/", {"defence": chance.choice(["dodge", "riposte", "none"])})] * 2,
                *[(f"{table_acts}/start-fight/", {"characters": everyone, "guns_drawn": True})] * 2,
                (f"{who}/{chance.choice(['move-up', 'end-turn', 'get-up', 'break-free', 'leave-fight'])}/", {}),
                (f"{who}/set-stance/", {"guard": chance.choice(["ask", "dodge", "riposte"])}),
                (f"{who}/ready-weapon/", {"weapon": "Sabre"}),
                (f"{table_acts}/join-fight/", {"characters": everyone}),
                (f"{table_acts}/next-turn/", {"whole_round": chance.random() < 0.6}),
                (f"{table_acts}/{chance.choice(['end-fight', 'next-turn', 'next-turn'])}/", {}),
                (f"events/{event}/undo/", {"with_later": chance.random() < 0.3}),
                (f"events/{event}/overrule/", {"outcome": chance.choice(["critical", "failure"])}),
            ]
        )

    played = sum(keeper.send("post", *move()).status_code == 201 for _ in range(80))
    assert played > 20 and "Father Michael" in table.player.page(f"/campaigns/{table.id}/")
    while event := Event.objects.filter(seq__gt=first, undone=False).exclude(action="undo").order_by("seq").last():
        assert keeper.undo({"id": event.pk}, with_later=True).status_code == 201, event
    assert table.state() == before
