from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.actions.queue.assign_items import MAX_AT_ONCE
from annotate.models import Membership, Project, Role


class MembersForm(forms.Form):
    """Offers the project's own members wherever a field asks for people."""

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        members = project.memberships.select_related("user").order_by("user__username")
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = members


class SeveralMembers(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: Any) -> None:
        super().__init__(Membership.objects.none(), label=label)

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:
            raise forms.ValidationError(_("Choose among the people listed.")) from error


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class AssignForm(MembersForm):
    members = SeveralMembers(_("To whom"))
    count = forms.IntegerField(
        label=_("Items for each"), min_value=1, max_value=MAX_AT_ONCE, initial=50
    )


class AssignChosenForm(MembersForm):
    member = forms.ModelChoiceField(Membership.objects.none(), label=_("Assign the ticked to"))


class HandOverForm(MembersForm):
    leaver = forms.ModelChoiceField(Membership.objects.none(), label=_("From"))
    heir = forms.ModelChoiceField(
        Membership.objects.none(), label=_("To"), required=False, empty_label=_("The shared queue")
    )
