from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import migrations

from campaigns.journal import prose
from campaigns.journal.link_syntax import folded, paths_in
from campaigns.journal.secret_passages import public_form
from rules.core.sheet import Sheet


def _texts(campaign: Any) -> Iterator[tuple[dict[str, Any], str, bool]]:
    """Where each text stands, its words, and whether it is the keepers' own."""
    for pk, text, by_keeper in campaign.journal.values_list("pk", "text", "by_keeper").iterator(20):
        yield {"source_id": pk, "field": "text"}, text, by_keeper
    for pk, text in campaign.game_sessions.values_list("pk", "previously").iterator(20):
        yield {"source_session_id": pk, "field": "previously"}, text, True
    for pk, player, sheet in campaign.seats.values_list("pk", "player", "character__sheet").iterator(20):
        for field, text in prose.texts_of(msgspec.convert(msgspec.to_builtins(sheet), Sheet)).items():
            yield {"source_character_id": pk, "field": field}, text, not player or field == "keeper_notes"


def index_links(apps: Any, schema_editor: Any) -> None:
    """New links are bound by title alone. A player's are bound by a later event, to what that player knows."""
    alias = schema_editor.connection.alias
    links = apps.get_model("campaigns", "Link").objects.using(alias)
    for campaign in list(apps.get_model("campaigns", "Campaign").objects.using(alias).only("pk")):
        cast, journal = campaign.seats.filter(deleted=False), campaign.journal.filter(deleted=False)
        named = {folded(name): {"character_id": pk} for pk, name in cast.values_list("pk", "character__name")}
        named |= {folded(name): {"entry_id": pk} for pk, name in journal.values_list("pk", "title")}
        for place, text, keepers in _texts(campaign):
            if not (paths := paths_in(text)):
                continue
            indexed = set(links.filter(**place).values_list("path", flat=True))
            links.bulk_create(
                links.model(
                    **place, path=path, public=False, **named.get(path.rpartition("/")[2], {}) if keepers else {}
                )
                for path in paths
                if path not in indexed
            )
            links.filter(**place).update(public=False)
            links.filter(**place, path__in=paths_in(public_form(text).text)).update(public=True)
    schema_editor.connection.check_constraints()  # Postgres alters no table whose checks are still to come


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0018_stash")]

    operations = [migrations.RunPython(index_links, migrations.RunPython.noop)]
