from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.models import Project
from models_app.gist.recipes import RECIPES, recipe_named
from models_app.gist.study.drafts.recipes import DRAFT_RECIPES, draft_recipe_named
from models_app.problems import Problem, spell_out

CHANGES = ("recipe_changes", "draft_changes")


class TrainingForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = [
            "recipe",
            "recipe_changes",
            "favour_recall",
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
        offered = [recipe for recipe in RECIPES.values() if recipe.offered]
        others = [(name, name) for name, recipe in RECIPES.items() if not recipe.offered]
        self.summaries = [(recipe.name, _(recipe.summary)) for recipe in offered]
        recipes = [*((one.name, one.name) for one in offered), (_("For comparison"), others)]
        self._choose("recipe", recipes)
        drafts = [(name, f"{name}: {_(one.summary)}") for name, one in DRAFT_RECIPES.items()]
        self._choose("draft_recipe", [("", _("Off")), *drafts])
        # Changes can name a folder of the server or a model to download.
        if not may_change_recipes:
            for name in CHANGES:
                self.fields[name].disabled = True
                self.fields[name].help_text = _("Only a site admin can change this.")

    def clean(self) -> dict[str, Any]:
        self._try("recipe", "recipe_changes", recipe_named)
        self._try("draft_recipe", "draft_changes", draft_recipe_named)
        return self.cleaned_data

    def _choose(self, name: str, choices: list[Any]) -> None:
        plain = self.fields[name]
        self.fields[name] = forms.ChoiceField(
            choices=choices, label=plain.label, help_text=plain.help_text, required=plain.required
        )

    def _try(self, recipe: str, changes: str, read: Callable[[str], object]) -> None:
        name, written = self.cleaned_data.get(recipe), self.cleaned_data.get(changes)
        if name and written:
            try:
                read(f"{name},{written}")
            except Problem as problem:
                self.add_error(changes, spell_out(problem.note, _))
