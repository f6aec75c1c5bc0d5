from typing import Any

from django.db import migrations, models


def copy_from_sheets(apps: Any, schema_editor: Any) -> None:
    characters = apps.get_model("sheets", "Character").objects.using(schema_editor.connection.alias)
    costs = {pk: sheet.get("san_loss") for pk, sheet in characters.values_list("pk", "sheet").iterator()}
    for pk, cost in costs.items():
        if cost:
            characters.filter(pk=pk).update(san_loss=cost)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="san_loss",
            field=models.TextField(default="", help_text="The sheet's, for the keeper's list of horrors."),
        ),
        migrations.RunPython(copy_from_sheets, migrations.RunPython.noop),
    ]
