"""Where each of a project's versions stands now. Its verdict only says what happened at first."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from models_app.models import Lineage, ModelVersion
from models_app.version_files import is_usable


@dataclass(frozen=True)
class VersionRow:
    version: ModelVersion
    in_use: bool
    damaged: bool

    @property
    def standing(self) -> str:
        version = self.version
        if self.damaged:
            return _("Its files are missing or damaged.")
        if self.in_use:
            return _("An admin put it in use.") if version.lineage.chosen_by_hand else ""
        # Only a version that was put in use has replaced another.
        if version.replaced_id:
            return _("It is no longer in use.")
        if version.uploaded_as:
            return _("It waits for an admin to put it in use.")
        return ""


def version_rows(lineage: Lineage) -> list[VersionRow]:
    """Of those whose files were not deleted, the newest first."""
    kept = lineage.versions.filter(pruned=False).order_by("-number")
    return [
        VersionRow(one, one.pk == lineage.in_use_id, not is_usable(one, read_through=False))
        for one in kept
    ]
