"""The forms of a causal project's models and database."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.forms.decisions import CommentField
from annotate.models import Project
from annotate.models.projects import AUTOMATIC, AUTOMATIC_SUMMARY
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.pairs import ADJACENT, CONNECTIVES
from models_app.causal.recipes import RECIPES, recipe_named
from models_app.problems import Problem, spell_out

MOST_REVIEWED = 5000
DESCRIPTIONS = {
    "て": gettext_lazy("The て form: many candidates, few of them causal"),
    ADJACENT: gettext_lazy("Adjacent sentences with no connective: many more, and fewer still"),
}
JAPANESE = {"lang": "ja"}


class MiningForm(forms.ModelForm):
    connectives = forms.MultipleChoiceField(
        label=gettext_lazy("Connectives to mine"),
        choices=[(name, DESCRIPTIONS.get(name, name)) for name in CONNECTIVES],
        widget=forms.CheckboxSelectMultiple({"class": "with-japanese"}),
        help_text=gettext_lazy(
            "Switching one on mines the text that is here already. Switching one off takes its "
            "unopened pairs out of the queue."
        ),
    )
    recipe = forms.ChoiceField(
        label=gettext_lazy("Training"),
        required=False,
        widget=forms.RadioSelect,
        choices=[
            (AUTOMATIC, gettext_lazy(AUTOMATIC_SUMMARY)),
            ("fast", gettext_lazy("Every version comes from a full training, with no encoder.")),
        ],
    )

    class Meta:
        model = Project
        fields = ["connectives", "queue_order", "recipe"]
        widgets = {"queue_order": forms.RadioSelect}

    def clean_recipe(self) -> str:
        return self.cleaned_data["recipe"] or self.instance.recipe


class BootstrapForm(forms.Form):
    recipe = forms.ChoiceField(label=gettext_lazy("Recipe"), widget=forms.RadioSelect)
    changes = forms.CharField(
        label=gettext_lazy("Changes to the recipe"),
        max_length=500,
        required=False,
        help_text=gettext_lazy("Optional, such as encoder=/some/folder,rounds=5"),
    )
    review_size = forms.IntegerField(
        label=gettext_lazy("Pairs that people review before each round"),
        min_value=0,
        max_value=MOST_REVIEWED,
        initial=0,
        help_text=gettext_lazy(
            "A round waits until this many of the pairs that it is about to add are reviewed. "
            "With 0, it never waits."
        ),
    )
    seed = forms.IntegerField(
        label=gettext_lazy("Seed"), min_value=0, max_value=2**31 - 1, initial=0
    )

    def __init__(self, posted: QueryDict | None, may_change_recipes: bool) -> None:
        super().__init__(posted, initial={"recipe": "fast"})
        choices = [(name, f"{name}: {_(recipe.summary)}") for name, recipe in RECIPES.items()]
        self.fields["recipe"].choices = choices  # type: ignore[attr-defined]
        # Changes can name a folder of the server or a model to download.
        if not may_change_recipes:
            self.fields["changes"].disabled = True
            self.fields["changes"].help_text = _("Only a site admin can change this.")

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if "recipe" in fields:
            fields["recipe"] = ",".join(filter(None, [fields["recipe"], fields.pop("changes", "")]))
            try:
                recipe_named(fields["recipe"])
            except Problem as problem:
                self.add_error("changes", spell_out(problem.note, _))
        return fields


class TrialForm(forms.Form):
    cause = CommentField(
        LONGEST_CLAUSE, label=gettext_lazy("First clause"), widget=forms.TextInput(JAPANESE)
    )
    connective = forms.ChoiceField(
        label=gettext_lazy("Connective"),
        required=False,
        choices=[
            ("", gettext_lazy("None")),
            *((name, name) for name in (*CONNECTIVES[:3], "ために", *CONNECTIVES[3:-1])),
        ],
    )
    effect = CommentField(
        LONGEST_CLAUSE, label=gettext_lazy("Second clause"), widget=forms.TextInput(JAPANESE)
    )
