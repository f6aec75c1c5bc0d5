from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_entries_by_keepers"),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
            name="base",
            field=models.BigIntegerField(help_text="The change that it is packed against.", null=True),
        ),
        migrations.AddField(
            model_name="change",
            name="packed",
            field=models.BinaryField(
                help_text="For a long text: both values, in their place. See `packing`.", null=True
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="folded",
            field=models.BooleanField(default=False, help_text="A later save of the same text stands for it on pages."),
        ),
    ]
