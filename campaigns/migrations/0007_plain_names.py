"""New names in Python only. The table and the column keep theirs, so the database is not touched."""

from django.db import migrations, models

import sheets.documents


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_runs_of_saves")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Note", "JournalEntry"),
                migrations.AlterModelTable("JournalEntry", "campaigns_note"),
                migrations.AlterField(
                    "JournalEntry",
                    "campaign",
                    models.ForeignKey("campaigns.campaign", models.CASCADE, related_name="journal"),
                ),
                migrations.RenameField("Event", "story", "details"),
                migrations.AlterField("Event", "details", sheets.documents.DocumentField(db_column="story")),
                migrations.AlterField(
                    "Campaign", "clock", models.BigIntegerField(help_text="Game time: see rules.core.clock.")
                ),
            ]
        )
    ]
