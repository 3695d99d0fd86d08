"""Turns model folders into a project's numbered versions, and keeps track of the one in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from models_app import stored
from models_app.models import Lineage, ModelVersion
from models_app.version_files import copy_of_starter, describe_folder

NEWEST_KEPT = 10


def begin_lineage(kind: str, starter_name: str = "") -> Lineage:
    """The starter is copied, so that an upgrade cannot change what version 0 was."""
    lineage = Lineage.objects.create(kind=kind, starter_name=starter_name)
    with (
        copy_of_starter(kind, starter_name) as copy,
        storing_version(lineage, copy, starter_name=starter_name) as version,
        transaction.atomic(),
    ):
        put_in_use(lineage, add_version(version))
    return lineage


@contextmanager
def storing_version(
    lineage: Lineage, folder: Path, fingerprint: str = "", **details: Any
) -> Iterator[ModelVersion]:
    """Moves the files into storage, and gives a row for `add_version`.

    If the row is not added, the files are deleted again. They are whole before the row exists, so
    no half-written model can go live.
    """
    version = ModelVersion(lineage=lineage, **describe_folder(folder, lineage.kind, **details))
    version.fingerprint = fingerprint or version.fingerprint
    try:
        stored.move_in(folder, version.stored_as)
        yield version
    finally:
        # With a key, the row may have been committed even if an error says otherwise.
        if not version.pk:
            stored.delete(version.stored_as)


def add_version(version: ModelVersion) -> ModelVersion:
    """Gives the version its number and saves it. Call it within a transaction."""
    version.lineage.lock()
    version.number = version.lineage.versions.count()
    version.save()
    return version


def put_in_use(lineage: Lineage, version: ModelVersion, *, by_hand: bool = False) -> None:
    """With the lineage locked."""
    version.replaced_id = lineage.in_use_id
    version.save(update_fields=["replaced"])
    lineage.in_use, lineage.chosen_by_hand = version, by_hand
    lineage.save(update_fields=["in_use", "chosen_by_hand"])


def held_back_by_pin(lineage: Lineage) -> QuerySet[ModelVersion]:
    """The versions that were kept aside only because the one now in use was pinned."""
    return lineage.versions.filter(details__pinned_number=lineage.active.number, replaced=None)


def prune_old_versions(lineage: Lineage) -> None:
    """Keeps the starters, the version in use, the one that it replaced, and the newest."""
    active = lineage.active
    whole = lineage.versions.filter(pruned=False).order_by("-number")
    for version in whole[NEWEST_KEPT:]:
        if not version.is_starter and version.pk not in (active.pk, active.replaced_id):
            prune_version(version)


def prune_version(version: ModelVersion) -> None:
    version.pruned = True
    version.save(update_fields=["pruned"])
    stored.delete_on_commit(version.stored_as)
