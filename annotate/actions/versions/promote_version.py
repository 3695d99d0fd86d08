"""An admin's say over which version makes the proposals, and which are kept."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal, Stale
from annotate.actions.versions.request_training import request_training
from annotate.models import Event, Membership
from models_app.jobs.queue import start_once
from models_app.models import Job, Lineage, ModelVersion
from models_app.problems import gettext_noop
from models_app.version_files import DAMAGED, is_usable
from models_app.versions import held_back_by_pin, prune_version, put_in_use


def promote_version(admin: Membership, version: ModelVersion) -> None:
    """A pin moves with it."""
    admin.require_admin()
    require_undamaged(version)
    with transaction.atomic():
        lineage = _locked(admin)
        _require_kept(version)
        if lineage.in_use_id != version.pk:
            put_in_use(lineage, version, by_hand=True)
            _changed(admin, gettext_noop("Put version %(number)d in use."), version)


def roll_back_version(admin: Membership, version: ModelVersion) -> None:
    """From `version`, so that a double click does not go back twice."""
    admin.require_admin()
    version.refresh_from_db()
    if earlier := version.replaced:
        require_undamaged(earlier)
    with transaction.atomic():
        lineage = _locked(admin)
        if lineage.in_use_id != version.pk or lineage.active.replaced != earlier:
            raise Stale(_("That version is no longer the one in use."))
        if not earlier:
            raise Refusal(_("No version was in use before this one."))
        _require_kept(earlier)
        lineage.in_use, lineage.chosen_by_hand = earlier, True
        lineage.save(update_fields=["in_use", "chosen_by_hand"])
        _changed(admin, gettext_noop("Rolled back to version %(number)d."), earlier)


@transaction.atomic
def pin_version(admin: Membership, version: ModelVersion, pinned: bool) -> None:
    lineage = _locked(admin)
    if lineage.in_use_id != version.pk:
        raise Stale(_("That version is no longer the one in use."))
    if lineage.pinned != pinned:
        lineage.pinned = pinned
        lineage.save(update_fields=["pinned"])
        pinning = gettext_noop("Pinned version %(number)d.")
        template = pinning if pinned else gettext_noop("Unpinned version %(number)d.")
        record_event(Event.Category.MODEL, admin, template, number=version.number)
        if not pinned and admin.project.retrain_after and held_back_by_pin(lineage).exists():
            request_training(admin.project, admin.user)


@transaction.atomic
def discard_version(admin: Membership, version: ModelVersion) -> None:
    """Deletes the files of a version, or of a generator of drafts."""
    lineage = _locked(admin)
    _require_kept(version)
    template = gettext_noop("Deleted the files of generator %(number)d.")
    if version.lineage == lineage:
        template = gettext_noop("Deleted the files of version %(number)d.")
        if version.is_starter:
            raise Refusal(_("Every training builds on the starter, so its files stay."))
        if lineage.in_use_id == version.pk:
            raise Refusal(_("This version is in use. Put another in use first."))
    prune_version(version)
    record_event(Event.Category.MODEL, admin, template, number=version.number)


def require_undamaged(version: ModelVersion) -> None:
    """It reads every file, so call it before taking a lock."""
    _require_kept(version)
    if not is_usable(version):
        raise Refusal(_(DAMAGED) % {"number": version.number})


def _require_kept(version: ModelVersion) -> None:
    version.refresh_from_db(fields=["pruned"])
    if version.pruned:
        raise Refusal(_("The files of %(version)s have been deleted.") % {"version": version})


def _locked(admin: Membership) -> Lineage:
    admin.require_admin()
    lineage = admin.project.lineage
    lineage.lock()
    return lineage


def _changed(admin: Membership, template: str, version: ModelVersion) -> None:
    record_event(Event.Category.MODEL, admin, template, number=version.number)
    start_once(version.lineage, Job.Task.PROPOSE, admin.user)
