from django.db import migrations, models

import sheets.documents


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="journalentry",
            name="aliases",
            field=sheets.documents.DocumentField(default=list, help_text="Other names that links may call it by."),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="folder",
            field=models.CharField(default="", help_text="A path, such as Places/Harbour.", max_length=200),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="kind",
            field=models.CharField(
                choices=[("note", "Note"), ("place", "Place"), ("clue", "Clue"), ("handout", "Handout")],
                default="note",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="tags",
            field=sheets.documents.DocumentField(default=list),
        ),
    ]
