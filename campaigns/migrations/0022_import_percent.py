from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0021_screens"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="import",
            name="percent",
        ),
    ]
