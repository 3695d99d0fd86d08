"""The settings of a project that are a task's own, and what a new project begins with."""

from typing import TYPE_CHECKING, Any

from annotate.models import Membership, Project

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise


class ProjectSettings:
    """Each setting is a column of `Project`."""

    # Those that only this task reads. Another task's project ignores a request to change them.
    own_names: tuple[str, ...] = ()
    # Those that the settings page shows beside the ones that every project has.
    form_fields: tuple[str, ...] = ()
    # A new project's, where they differ from the columns' defaults.
    defaults: dict[str, Any] = {}
    # Shown when check items are asked for and none could be made.
    no_checks_warning: "_StrOrPromise" = ""

    def follow_changes(self, admin: Membership, before: dict[str, Any]) -> None:
        """With the project locked and saved. `before` has the old value of each changed setting."""

    def default_guidelines(self, project: Project) -> str:
        """In the reader's language, for a project that has written none."""
        return ""
