from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotate.actions.refusals import Refusal
from annotate.forms.decisions import CommentField
from annotate.members import member_of
from annotate.tasks.gist.listing.correct_judgment import (
    correct_judgment,
    details_of,
    find_correctable,
)
from annotate.tasks.gist.listing.date_fields import DayField
from annotate.tasks.gist.models import Judgment
from annotate.views.access import render_project_page


class DetailsForm(forms.Form):
    court = CommentField(200, label=_("Court"), required=False)
    number = CommentField(200, label=_("Case number"), required=False)
    case_type = forms.ChoiceField(
        label=_("Case type"), required=False, choices=[("", "—"), *Judgment.CaseType.choices]
    )
    date = DayField(label=_("Date of judgment"), required=False)
    title = CommentField(2000, label=_("Title"), required=False)


def correct(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    judgment = find_correctable(member, item_id)
    form = DetailsForm(request.POST or None, initial=details_of(judgment), label_suffix="")
    if form.is_valid():
        try:
            correct_judgment(member, judgment, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("number", str(refusal))
        else:
            messages.success(request, gettext("The details are corrected."))
            return redirect("judgment", project_id, item_id)
    return render_project_page(request, member, "gist/correct.html", judgment=judgment, form=form)
