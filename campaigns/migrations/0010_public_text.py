from typing import Any

from django.db import migrations, models

from campaigns.journal.secret_passages import public_form
from sheets.documents import DocumentField


def cut_secrets(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "JournalEntry").objects.using(schema_editor.connection.alias)
    for pk in list(entries.values_list("pk", flat=True)):
        entry = entries.filter(pk=pk)
        text, pictures = entry.values_list("text", "pictures").get()
        public = public_form(text)
        secret = [picture for place, picture in enumerate(pictures, 1) if place in public.secret_pictures]
        entry.update(public_text=public.text, secret_pictures=secret)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_game_sessions")]

    operations = [
        migrations.AddField(
            model_name="journalentry",
            name="public_text",
            field=models.TextField(default="", help_text="The text without its secret passages."),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="secret_pictures",
            field=DocumentField(default=list, help_text="Of `pictures`, those that only its editors see."),
        ),
        migrations.RunPython(cut_secrets, migrations.RunPython.noop),
    ]
