from django.db import migrations, models

import sheets.documents


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0015_imported_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="fallen_due",
            field=sheets.documents.DocumentField(
                default=list, help_text="The ids of the entries that the keeper is being told of."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="paused",
            field=models.PositiveIntegerField(
                help_text="The number of the jump that stopped for one of them.", null=True
            ),
        ),
    ]
