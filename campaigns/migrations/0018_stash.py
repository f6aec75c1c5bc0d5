from django.db import migrations

import campaigns.models
import sheets.documents


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0017_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="stash",
            field=sheets.documents.DocumentField(
                default=campaigns.models.empty_stash, help_text="What the party holds in common: a `Stash`."
            ),
        ),
    ]
