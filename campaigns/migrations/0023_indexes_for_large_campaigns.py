import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0022_import_percent"),
    ]

    operations = [
        migrations.AlterField(
            model_name="journalentry",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="journal",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "action", "seq"], name="campaigns_e_campaig_c2c884_idx"),
        ),
        migrations.AddIndex(
            model_name="journalentry",
            index=models.Index(
                fields=["campaign", "id", "deleted", "audience", "author", "kind", "folder", "title"],
                name="campaigns_n_campaig_5486a3_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="journalentry",
            index=models.Index(
                condition=models.Q(("aliases", []), _negated=True),
                fields=["campaign", "id"],
                name="entries_with_aliases",
            ),
        ),
    ]
