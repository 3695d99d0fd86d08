from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotate", "0020_mixed_queue")]

    operations = [
        migrations.AddField(
            model_name="signoffstep", name="mended", field=models.BooleanField(default=False)
        ),
    ]
