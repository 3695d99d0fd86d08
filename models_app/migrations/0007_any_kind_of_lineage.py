from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("models_app", "0006_resume_points")]

    operations = [migrations.AlterField("lineage", "kind", models.CharField(max_length=10))]
