"""The steps of a fight between the hero and the thug of the `brawl` fixture."""

GUN, RIFLE = "9mm automatic", ".30-06 bolt rifle"


def start(table, **inputs):
    return table.run("start-fight", **{"characters": [table.hero, table.thug]} | inputs)


def artist(table, character, *extras):
    table.keeper.edit(character, skills=[{"name": "Martial Arts", "value": 60}])
    for extra in extras:
        table.keeper.act(character, "buy-extra", extra=extra)


def strike(table, *dice, weapon="Fist", **inputs):
    return table.player.act(table.hero, "attack", weapon=weapon, target=table.thug, dice=list(dice), **inputs)


def struck(table, *dice, weapon="Fist", **inputs):
    return table.keeper.act(table.thug, "attack", weapon=weapon, target=table.hero, dice=list(dice), **inputs)


def fight(table):
    return table.keeper.get(f"campaigns/{table.id}/fight/")


def left(table):
    return [(slot["phase"], slot["dex"]) for slot in fight(table)["combatants"][0]["left"]]


def choices(table, index=0):
    return [way["label"] for way in table.waiting(table.player)[index]["choices"]]


def answer(table, **inputs):
    return table.player.send("post", f"requests/{table.waiting(table.player)[0]['id']}/answer/", inputs)


def next_round(table):
    return table.run("next-turn", whole_round=True)


def effects(table, character):
    return [effect["kind"] for effect in table.keeper.sheet(character)["effects"]]
