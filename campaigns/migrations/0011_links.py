from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from campaigns.journal.link_syntax import folded, paths_in


def bind_links(apps: Any, schema_editor: Any) -> None:
    """By title alone, since no entry has a folder or an alias yet. A player's links are bound by a later event."""
    alias = schema_editor.connection.alias
    entries, seats, links = (apps.get_model("campaigns", name) for name in ("JournalEntry", "Seat", "Link"))
    for campaign in list(entries.objects.using(alias).values_list("campaign", flat=True).distinct()):
        journal = entries.objects.using(alias).filter(campaign=campaign)
        cast = seats.objects.using(alias).filter(campaign=campaign, deleted=False)
        named = {folded(name): {"character_id": pk} for pk, name in cast.values_list("pk", "character__name")}
        named |= {
            folded(name): {"entry_id": pk} for pk, name in journal.filter(deleted=False).values_list("pk", "title")
        }
        for pk in list(journal.filter(text__contains="[").values_list("pk", flat=True)):
            entry = journal.get(pk=pk)
            known, public = named if entry.by_keeper else {}, paths_in(entry.public_text)
            links.objects.using(alias).bulk_create(
                links(source_id=pk, path=path, public=path in public, **known.get(path.rpartition("/")[2], {}))
                for path in paths_in(entry.text)
            )
    schema_editor.connection.check_constraints()  # Postgres alters no table whose checks are still to come


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_public_text"),
    ]

    operations = [
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "path",
                    models.CharField(
                        help_text="The name as links compare it, after its folder if it has one.", max_length=400
                    ),
                ),
                ("public", models.BooleanField(help_text="It stands outside the secret passages.")),
                ("written", models.BooleanField(default=True, help_text="It is still in the text.")),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="backlinks",
                        to="campaigns.seat",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="backlinks",
                        to="campaigns.journalentry",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.journalentry",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("source", "path"), name="one_link_a_path")],
            },
        ),
        migrations.RunPython(bind_links, migrations.RunPython.noop),
    ]
