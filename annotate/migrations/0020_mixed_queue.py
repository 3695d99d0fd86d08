from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotate", "0019_causal_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="picked",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="project",
            name="queue_order",
            field=models.CharField(
                choices=[
                    ("mixed", "Mixed: a fair sample, with uncertain pairs in between"),
                    ("random", "Random: a fair sample of the text"),
                    ("uncertain", "Most uncertain first, with variety: where the model needs help"),
                    ("confident", "Most confidently causal first: fills the database quickest"),
                ],
                default="mixed",
                max_length=10,
                verbose_name="order of the queue",
            ),
        ),
    ]
