from django.db import migrations

import sheets.documents


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="request",
            name="begun",
            field=sheets.documents.DocumentField(
                default=dict, help_text="An answer whose real dice ran out. Its faces and choices bind."
            ),
        ),
    ]
