from django import forms
from django.http import QueryDict

from annotate.models import Project
from annotate.sample_texts import default_guidelines


class NewProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "kind", "labels_required"]
        widgets = {"kind": forms.RadioSelect}


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = [
            "name",
            "labels_required",
            "retrain_after",
            "blind_percent",
            "check_percent",
            "meaning",
            "guidelines",
        ]
        widgets = {"meaning": forms.RadioSelect, "guidelines": forms.Textarea({"rows": 16})}

    def __init__(self, posted: QueryDict | None, instance: Project) -> None:
        self.shipped = default_guidelines(instance)
        initial = {"guidelines": instance.guidelines or self.shipped}
        super().__init__(posted, instance=instance, initial=initial)
        if instance.is_gist:
            del self.fields["meaning"]

    def clean_guidelines(self) -> str:
        """Unedited guidelines are not stored, so that they follow the meaning of "causal"."""
        written: str = self.cleaned_data["guidelines"].replace("\r\n", "\n")
        return "" if written.split() == self.shipped.split() else written
