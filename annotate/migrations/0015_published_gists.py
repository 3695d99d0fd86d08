import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotate", "0014_labels_and_kinds_from_tasks"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="details",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="judgment",
            name="published",
            field=models.JSONField(default=dict),
        ),
        migrations.CreateModel(
            name="GistTerm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "category",
                    models.CharField(
                        choices=[("keyword", "Keyword"), ("statute", "Statute")], max_length=7
                    ),
                ),
                ("law", models.TextField(blank=True)),
                ("value", models.TextField()),
                (
                    "judgment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="annotate.judgment",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["category", "value"], name="browsing")],
            },
        ),
        # Citations are read anew. What is missing is indexed after migrating, and its gist stored.
        migrations.RunSQL("DELETE FROM annotate_searchentry", migrations.RunSQL.noop),
    ]
