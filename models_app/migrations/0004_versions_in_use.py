from typing import Any

from django.db import migrations, models


def use_the_newest(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("models_app", "ModelVersion").objects
    newest = versions.filter(lineage=models.OuterRef("pk")).order_by("-number").values("pk")[:1]
    apps.get_model("models_app", "Lineage").objects.update(in_use=models.Subquery(newest))


class Migration(migrations.Migration):
    dependencies = [("models_app", "0003_operations")]
    operations = [migrations.RunPython(use_the_newest, migrations.RunPython.noop)]
