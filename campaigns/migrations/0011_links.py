import django.db.models.deletion
from django.db import migrations, models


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
    ]
