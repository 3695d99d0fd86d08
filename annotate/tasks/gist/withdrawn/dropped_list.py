"""Leads a list that was dropped on the upload page to its own step."""

from django.core.files import File
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from annotate.actions.files.upload_files import Only, StagedFiles, import_staged
from annotate.actions.refusals import Refusal
from annotate.models import Membership
from annotate.tasks.gist.formats.withdrawn_lists import is_withdrawn_file
from annotate.tasks.gist.withdrawn.views import to_preview


def divert_list(
    request: HttpRequest, member: Membership, staged: StagedFiles, only: Only
) -> HttpResponse | None:
    """The files beside it are imported. The import says of the list that it adds nothing."""
    lists = [file for file in staged.files if is_withdrawn_file(*file)]
    if not lists:
        return None
    has_others = len(lists) < len(staged.names)
    if has_others and (not member.is_admin or "as_set" in request.POST):
        return None
    if not member.is_admin:
        raise Refusal(_("This is a list of withdrawn judgments. Only an admin can apply it."))
    if len(lists) > 1:
        raise Refusal(_("Nothing was added. Send one list of withdrawn judgments at a time."))
    [(path, name)] = lists
    # Copied first, since an import deletes its files.
    with path.open("rb") as file:
        response = to_preview(request, member, File(file, name))
    if has_others:
        import_staged(member, staged, only=only)
    return response
