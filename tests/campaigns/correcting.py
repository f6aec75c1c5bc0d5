"""Making results, correcting them, and reading the figures that they leave."""


def overrule(table, event, **ruling):
    return table.keeper.send("post", f"events/{event['id']}/overrule/", ruling)


def made(response):
    assert response.status_code == 201, response.content
    return response.json()


def blockers(response):
    assert response.status_code == 409, response.content
    return response.json()["blocked_by"]


def keep(table, event, **inputs):
    return table.keeper.undo(event, keep_later=True, **inputs)


def mind(table, *keys, of=None):
    found = table.keeper.sheet(of or table.hero)["sanity"]
    return tuple(found[key] for key in keys) if keys else found["current"]


def vital(table, name, of=None):
    return table.keeper.sheet(of or table.hero)[name]["current"]


def lose(table, amount, *dice):
    """A failed check that leaves the hero in Imbalance. Any dice are for what a large loss brings."""
    return table.keeper.act(table.hero, "san-check", loss=f"0/{amount}", dice=[91, *dice])


def adjust(table, name, by):
    return table.keeper.act(table.hero, "adjust", vital=name, by=by)
