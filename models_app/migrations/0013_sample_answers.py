from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("models_app", "0012_shared_imports"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="task",
            field=models.CharField(
                choices=[
                    ("import_judgments", "Import judgments"),
                    ("import_corpus", "Import text and mine pairs"),
                    ("help_import", "Prepare part of an import"),
                    ("undo_import", "Undo an import"),
                    ("erase_withdrawn", "Erase withdrawn judgments"),
                    ("add_samples", "Add the sample answers"),
                    ("import_model", "Check an uploaded model"),
                    ("add_starter", "Add the new starter"),
                    ("export", "Export"),
                    ("mine", "Mine more connectives"),
                    ("file_events", "File pairs under events"),
                    ("bootstrap", "Bootstrap a model"),
                    ("train", "Train a model"),
                    ("update", "Quick update"),
                    ("propose", "Refresh proposals"),
                    ("help_propose", "Refresh part of the proposals"),
                    ("read_precedent", "Read and link citations"),
                    ("draft", "Generate drafts"),
                    ("evaluate", "Score versions on the evaluation set"),
                ],
                max_length=30,
            ),
        ),
    ]
