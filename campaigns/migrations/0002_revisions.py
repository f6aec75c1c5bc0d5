from typing import Any

from django.db import migrations, models

import sheets.documents


def find_originals(apps: Any, schema_editor: Any) -> None:
    """Undos and corrections named only the event just before them in their chain."""
    events = apps.get_model("campaigns", "Event").objects.using(schema_editor.connection.alias)
    originals: dict[int, int] = {}
    found = []
    rows = events.order_by("pk").values_list("pk", "seq", "action", "cites", "story")
    for pk, seq, action, cites, story in rows.iterator():
        original = originals.get(cites if action == "undo" else story["corrects"])
        originals[pk] = original or seq
        if original:
            found.append(events.model(pk=pk, revises=original))
    events.bulk_update(found, ["revises"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="revises",
            field=models.PositiveIntegerField(
                help_text="For an undo or a correction: the sequence number of the original event.", null=True
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="then",
            field=sheets.documents.DocumentField(
                help_text="What it changed at the time of that original, where that is not what it changed today.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("revises__isnull", False)), fields=["campaign", "seq"], name="revisions"
            ),
        ),
        migrations.RunPython(find_originals, migrations.RunPython.noop),
    ]
