from copy import copy
from typing import Any

from django import forms
from django.http import QueryDict

from annotate.models import Project


class NewProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "kind", "labels_required"]
        widgets = {"kind": forms.RadioSelect}


def settings_form(project: Project, posted: QueryDict | None) -> forms.ModelForm:
    shared = ("name", "labels_required", "retrain_after", "blind_percent")
    fields = [*shared, *project.task.settings.form_fields, "guidelines"]
    form_class: Any = forms.modelform_factory(Project, SettingsForm, fields)
    return form_class(posted, copy(project))


class SettingsForm(forms.ModelForm):
    class Meta:
        widgets = {"guidelines": forms.Textarea({"rows": 16})}

    def __init__(self, posted: QueryDict | None, instance: Project) -> None:
        self.shipped = instance.task.settings.default_guidelines(instance)
        initial = {"guidelines": instance.guidelines or self.shipped}
        super().__init__(posted, instance=instance, initial=initial)
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.widget = forms.RadioSelect(choices=field.widget.choices)

    def clean_guidelines(self) -> str:
        """Unedited guidelines are not stored, so that they follow the other settings."""
        written: str = self.cleaned_data["guidelines"].replace("\r\n", "\n")
        return "" if written.split() == self.shipped.split() else written
