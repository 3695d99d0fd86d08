from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.forms.people import MembersForm, SeveralMembers
from annotate.models import EvaluationSet, Project


class DrawForm(MembersForm):
    labellers = SeveralMembers(_("Who labels it (two or more)"))
    seed = forms.IntegerField(
        label=_("Seed"),
        min_value=0,
        max_value=2**31,
        initial=1,
        help_text=_("The same texts and seed give the same set."),
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        groups = project.task.drawing.groups
        sizes: dict[str, forms.Field] = {
            name: forms.IntegerField(
                label=group.title,
                min_value=0 if len(groups) > 1 else 1,
                max_value=group.largest_size,
                initial=group.usual_size,
            )
            for name, group in groups.items()
        }
        self.fields = sizes | self.fields


class LabellersForm(MembersForm):
    labellers = SeveralMembers(_("Who labels it (two or more)"))

    def __init__(self, evaluation: EvaluationSet, *args: Any) -> None:
        project = evaluation.project
        present = project.memberships.filter(user__in=evaluation.labellers.all())
        ids = f"set-{evaluation.number}-%s"
        super().__init__(project, *args, initial={"labellers": present}, auto_id=ids)
