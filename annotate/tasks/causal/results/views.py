from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotate.forms.decisions import cleaned_or_refused
from annotate.members import admin_of, require_task
from annotate.tasks.causal.results.request_results import request_results
from annotate.tasks.causal.task import CausalTask


class ResultsForm(forms.Form):
    bootstrap = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    evaluation_set = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


@require_POST
def export_results(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    require_task(admin, CausalTask)
    request_results(admin, **cleaned_or_refused(ResultsForm(request.POST)))
    return redirect("exports", project_id)
