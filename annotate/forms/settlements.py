from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.forms.decisions import WordingForm
from annotate.forms.people import MembersForm, SeveralMembers
from annotate.models import EvaluationSet


class SettlementForm(WordingForm):
    seen = forms.IntegerField()
    label = forms.CharField(required=False)
    spans = forms.CharField(required=False)
    generated = forms.BooleanField(required=False)
    checked = forms.BooleanField(required=False)


class LabellersForm(MembersForm):
    labellers = SeveralMembers(_("Who labels it (two or more)"))

    def __init__(self, evaluation: EvaluationSet, *args: Any) -> None:
        project = evaluation.project
        present = project.memberships.filter(user__in=evaluation.labellers.all())
        ids = f"set-{evaluation.number}-%s"
        super().__init__(project, *args, initial={"labellers": present}, auto_id=ids)
