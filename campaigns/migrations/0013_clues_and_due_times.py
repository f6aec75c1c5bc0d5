from typing import Any

from django.db import migrations, models

import sheets.documents
from campaigns.journal import learning


def date_entries(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    entries, events = (apps.get_model("campaigns", name).objects.using(alias) for name in ("JournalEntry", "Event"))
    for campaign in list(entries.values_list("campaign", flat=True).distinct()):
        learning.date_from_the_log(entries.filter(campaign=campaign), events.filter(campaign=campaign))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_pinned_and_showing"),
    ]

    operations = [
        migrations.AddField(
            model_name="journalentry",
            name="due",
            field=models.BigIntegerField(help_text="The game time at which the clock stops for it.", null=True),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="learned",
            field=sheets.documents.DocumentField(
                default=dict, help_text="When its readers learned of it: see `learning`."
            ),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="notes",
            field=sheets.documents.DocumentField(
                default=dict, help_text="What its readers have added, by the number of the event."
            ),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="seq",
            field=models.PositiveIntegerField(default=0, help_text="Of the event that wrote it."),
        ),
        migrations.AddField(
            model_name="seat",
            name="met",
            field=models.PositiveIntegerField(
                help_text="From a player's export: the event that first showed it.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="journalentry",
            index=models.Index(
                condition=models.Q(("due__isnull", False)), fields=["campaign", "due"], name="due_entries"
            ),
        ),
        migrations.RunPython(date_entries, migrations.RunPython.noop),
    ]
