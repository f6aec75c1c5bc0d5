from typing import Any

from django.db import migrations


def switch_on(apps: Any, schema_editor: Any) -> None:
    """Every campaign has played the DEX rule so far."""
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(schema_editor.connection.alias)
    for pk, options in list(campaigns.values_list("pk", "options")):
        campaigns.filter(pk=pk).update(options={"dex_rule": True} | options)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0019_links_of_all_texts")]

    operations = [migrations.RunPython(switch_on, migrations.RunPython.noop)]
