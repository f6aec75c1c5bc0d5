from typing import Any

from django.db import migrations, models


def find_keepers_entries(apps: Any, schema_editor: Any) -> None:
    """The event that wrote an entry knows the role that its author had."""
    alias = schema_editor.connection.alias
    events = apps.get_model("campaigns", "Event").objects.using(alias).filter(action="write-entry")
    entries = apps.get_model("campaigns", "Note").objects.using(alias)
    for story in list(events.values_list("story", flat=True)):
        if story["by_keeper"]:
            entries.filter(pk=story["result"].get("entry")).update(by_keeper=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_begun_answers")]

    operations = [
        migrations.AddField(
            model_name="note",
            name="by_keeper",
            field=models.BooleanField(default=False, help_text="Its author wrote it as a keeper."),
        ),
        migrations.RunPython(find_keepers_entries, migrations.RunPython.noop),
    ]
