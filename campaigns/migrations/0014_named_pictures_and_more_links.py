from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import sheets.documents
from campaigns.journal.secret_passages import public_form


def cut_again(apps: Any, schema_editor: Any) -> None:
    """A bold line can now begin a secret, and a reader's text no longer names a picture's file."""
    entries = apps.get_model("campaigns", "JournalEntry").objects.using(schema_editor.connection.alias)
    for pk in list(entries.values_list("pk", flat=True)):
        entry = entries.filter(pk=pk)
        text, pictures, secret = entry.values_list("text", "pictures", "secret_pictures").get()
        places = dict(enumerate(pictures, 1))
        public = public_form(text, [place for place in places if places[place] in secret])
        secret += [places[place] for place in public.secret_pictures if place in places and places[place] not in secret]
        entry.update(public_text=public.text, secret_pictures=secret)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_clues_and_due_times"),
    ]

    operations = [
        migrations.AddField(
            model_name="journalentry",
            name="picture_names",
            field=sheets.documents.DocumentField(
                default=dict, help_text="The name of each one's file, by its id. For editors alone."
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="field",
            field=models.CharField(default="text", help_text="Which of that record's texts.", max_length=200),
        ),
        migrations.AddField(
            model_name="link",
            name="source_character",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.seat"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="source_session",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.gamesession"
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.journalentry",
            ),
        ),
        migrations.RunPython(cut_again, migrations.RunPython.noop),
    ]
