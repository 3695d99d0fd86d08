from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.models import Project
from annotate.models.projects import AUTOMATIC, AUTOMATIC_SUMMARY
from models_app.gist.recipes import BEST, RECIPES, recipe_named
from models_app.gist.study.drafts.recipes import DRAFT_RECIPES, draft_recipe_named
from models_app.gist.study.needs_gensim import require_gensim_for
from models_app.problems import Problem, spell_out

CHANGES = ("recipe_changes", "draft_changes")


def full_recipe(name: str, changes: str) -> str:
    """What a full training runs, as a command would write it."""
    return ",".join(filter(None, [BEST.name if name == AUTOMATIC else name, changes]))


class TrainingForm(forms.ModelForm):
    comparison_recipe = forms.ChoiceField(
        label=gettext_lazy("Train this in place of the recipe above"),
        required=False,
        choices=[("", "–"), *((name, name) for name, one in RECIPES.items() if not one.offered)],
    )
    # The fields that the page folds away, and under what heading.
    folded = ("comparison_recipe",)
    folded_title = gettext_lazy("The study's recipes, for comparison")

    class Meta:
        model = Project
        fields = [
            "recipe",
            "recipe_changes",
            "favour_recall",
            "priority_first",
            "contested_first",
            "draft_recipe",
            "draft_changes",
        ]
        help_texts = {
            "recipe": gettext_lazy("Changing it starts training."),
            "recipe_changes": gettext_lazy("Optional, such as encoder=/some/folder,context=5"),
            "draft_recipe": gettext_lazy(
                "Offers practitioners a machine-written gist. It invents dates and article "
                "numbers, and writes poorly from fewer than thousands of gists."
            ),
            "draft_changes": gettext_lazy("Optional, such as start=/some/folder,epochs=3"),
        }

    def __init__(
        self, posted: QueryDict | None, project: Project, may_change_recipes: bool
    ) -> None:
        super().__init__(posted, instance=project)
        offered = {AUTOMATIC: AUTOMATIC_SUMMARY}
        offered |= {name: recipe.summary for name, recipe in RECIPES.items() if recipe.offered}
        self.summaries = [(name, _(summary)) for name, summary in offered.items()]
        self._choose("recipe", [(name, name) for name in (AUTOMATIC, *RECIPES)])
        # Any recipe may be posted, but the menu has only these.
        menu = dict.fromkeys([*offered, project.recipe])
        self.fields["recipe"].widget.choices = [(name, name) for name in menu]
        drafts = [(name, f"{name}: {_(one.summary)}") for name, one in DRAFT_RECIPES.items()]
        self._choose("draft_recipe", [("", _("Off")), *drafts])
        # Changes can name a folder of the server or a model to download.
        if not may_change_recipes:
            for name in CHANGES:
                self.fields[name].disabled = True
                self.fields[name].help_text = _("Only a site admin can change this.")

    def clean(self) -> dict[str, Any]:
        if comparison := self.cleaned_data.pop("comparison_recipe", ""):
            self.cleaned_data["recipe"] = comparison
        self._try("recipe", "recipe_changes", recipe_named)
        self._try("draft_recipe", "draft_changes", draft_recipe_named)
        if not self.errors:
            self._refuse_what_cannot_train()
        return self.cleaned_data

    def _choose(self, name: str, choices: list[Any]) -> None:
        plain = self.fields[name]
        self.fields[name] = forms.ChoiceField(
            choices=choices, label=plain.label, help_text=plain.help_text, required=plain.required
        )

    def _refuse_what_cannot_train(self) -> None:
        """Only a new choice, so that a project that has the recipe can save its other settings."""
        chosen = full_recipe(self.cleaned_data["recipe"], self.cleaned_data["recipe_changes"])
        if chosen != full_recipe(self.instance.recipe, self.instance.recipe_changes):
            try:
                require_gensim_for(recipe_named(chosen))
            except Problem as problem:
                self.add_error("recipe", spell_out(problem.note, _))

    def _try(self, recipe: str, changes: str, read: Callable[[str], object]) -> None:
        name, written = self.cleaned_data.get(recipe), self.cleaned_data.get(changes)
        if name and written:
            try:
                read(full_recipe(name, written))
            except Problem as problem:
                self.add_error(changes, spell_out(problem.note, _))
