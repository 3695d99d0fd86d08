from typing import Any

from django.db import migrations

from models_app.causal.layout import unwrap
from models_app.causal.likeness import likeness
from models_app.causal.pairs import Pair
from models_app.causal.plain_text import PlainText
from models_app.causal.searching import searchable


def describe_without_markup(apps: Any, schema_editor: Any) -> None:
    """A pair is kept out of training by its likeness. Its key is its id in exports, and stays."""
    pairs = apps.get_model("annotate", "ClausePair").objects
    fields = "pk", "item__document__text", "sentence", "cause", "connective", "effect"
    changed = {}
    for key, text, span, *parts in pairs.exclude(likeness="").values_list(*fields).iterator():
        sentence = PlainText(text, span)
        if sentence.text != unwrap(text[slice(*span)]):
            changed[key] = Pair(*map(sentence.wording, parts))
    for key, clauses in changed.items():
        pairs.filter(pk=key).update(
            likeness=likeness(clauses),
            cause_words=searchable(clauses.cause),
            effect_words=searchable(clauses.effect),
        )


class Migration(migrations.Migration):
    dependencies = [("annotate", "0023_shared_imports")]

    operations = [migrations.RunPython(describe_without_markup, migrations.RunPython.noop)]
