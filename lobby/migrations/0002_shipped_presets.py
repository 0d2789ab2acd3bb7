from django.db import migrations

from games.rules.presets import SHIPPED


def add_shipped_presets(apps, schema_editor):
    for number, shipped in enumerate(SHIPPED, 1):
        fields = {name: getattr(shipped, name) for name in ("name", "game", "description")}
        apps.get_model("lobby", "Preset").objects.get_or_create(
            slug=shipped.slug, defaults={**fields, "rules": dict(shipped.rules), "position": 10 * number}
        )


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial")]
    operations = [migrations.RunPython(add_shipped_presets, migrations.RunPython.noop)]
