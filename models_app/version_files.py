"""A version's files: whether they are whole, where to open them, and rebuilding a lost starter."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils.module_loading import import_string

from models_app import integrity, stored
from models_app.core.cards import CARD_FILE, Card, parse_card, read_card
from models_app.encoders import encoders_named
from models_app.problems import Problem, gettext_noop, note

if TYPE_CHECKING:
    from models_app.models import Lineage, ModelVersion

# These have an entry for each training text, and stay in the model's own card.
BULKY = {"documents", "trained_on"}
# All that the pages need. The rest of an uploaded card is not checked.
FROM_AN_UPLOAD = {"kinds", "members", "curve"}
# What marks a later version as a starter, and which of its kind's starters a version is.
STARTER_DETAILS = {"is_starter", "starter_name"}
DAMAGED = gettext_noop(
    "The files of version %(number)d are missing or damaged. An admin can replace or delete it "
    "on the Models page."
)
OTHER_STARTER = gettext_noop(
    "Its files were lost, and the starter of a later release took their place. Proposals and "
    "scores on evaluation sets from before then are the earlier starter's."
)

logger = logging.getLogger(__name__)


def describe_folder(folder: Path, kind: str, **details: Any) -> dict[str, Any]:
    """The fields of a version that holds these files, under a new name in the storage."""
    card = read_card(folder, kind)
    names = FROM_AN_UPLOAD if "uploaded" in details else card.details_as_json().keys() - BULKY
    kept = {name: value for name, value in card.details_as_json().items() if name in names}
    return {
        "folder": f"{kind}-{uuid4().hex}",
        "recipe": card.recipe,
        "seed": card.seed,
        "fingerprint": card.fingerprint,
        "scores": card.scores,
        "encoders": encoders_named(card.settings),
        "details": kept | details | {"checksums": integrity.checksums_of(folder)},
    }


@contextmanager
def copy_of_starter(kind: str, name: str) -> Iterator[Path]:
    with stored.scratch() as scratch:
        folder = _starter_folder(kind, name)
        yield shutil.copytree(folder, scratch / kind, copy_function=shutil.copyfile)


def has_shipped_starter(lineage: "Lineage") -> bool:
    """Whether one of its versions is the starter of this release."""
    starters = lineage.versions.filter(Q(number=0) | Q(details__has_key="is_starter"))
    shipped = _identity_of(_starter_folder(lineage.kind, lineage.starter_name), lineage.kind)
    return shipped in starters.values_list("fingerprint", "scores")


@cache
def _identity_of(folder: Path, kind: str) -> tuple[str, dict[str, float]]:
    card = read_card(folder, kind)
    return card.fingerprint, card.scores


def is_usable(version: "ModelVersion", *, read_through: bool = True) -> bool:
    """Whether its files are as they were stored. A starter's are rebuilt if they are not."""
    if version.pruned:
        return False
    checksums = version.details.get("checksums")
    check = integrity.is_intact if read_through else integrity.has_all_files
    if not check(version.stored_as, checksums):
        if not _is_starter(version):
            return False
        _rebuild_starter(version)
    elif read_through and checksums is None:
        _record_checksums(version)
    return True


def rebuild_starter_if_damaged(starter: "ModelVersion") -> None:
    if not integrity.is_intact(starter.stored_as, starter.details.get("checksums")):
        _rebuild_starter(starter)


def replace_starter(lineage: "Lineage", verdict: list[Any]) -> None:
    """With the lineage locked, make version 0 a copy of the starter that it now names."""
    with copy_of_starter(lineage.kind, lineage.starter_name) as copy:
        fields = describe_folder(copy, lineage.kind, starter_name=lineage.starter_name)
        stored.move_in(copy, f"models/{fields['folder']}")
    stored.delete_on_commit(lineage.versions.get(number=0).stored_as)
    lineage.versions.filter(number=0).update(**fields, verdict=verdict)


def local_folder(version: "ModelVersion") -> Path:
    """Where this machine can open it. Raises a `Problem` if its files are damaged."""
    if version.pruned:
        return stored.local_folder(version.stored_as)
    checksums = version.details.get("checksums")
    if checksums and (local := integrity.whole_local_folder(version.stored_as, checksums)):
        return local
    if not is_usable(version):
        raise Problem(DAMAGED, number=version.number)
    return stored.local_folder(version.stored_as)


def stored_card(version: "ModelVersion") -> Card:
    """Without fetching the weights, unless the card is damaged."""
    name = f"{version.stored_as}/{CARD_FILE}"
    with suppress(FileNotFoundError, ValueError), default_storage.open(name) as file:
        return parse_card(file.read())
    return read_card(local_folder(version), version.lineage.kind)


def _starter_folder(kind: str, name: str = "") -> Path:
    return import_string(settings.STARTER_FOLDER)(kind, name)


def _is_starter(version: "ModelVersion") -> bool:
    """A lineage of generators has no starter, and numbers its first generator 0."""
    return version.is_starter and bool(_starter_folder(version.lineage.kind))


def _record_checksums(version: "ModelVersion") -> None:
    version.details["checksums"] = integrity.checksums_of(stored.local_folder(version.stored_as))
    version.lineage.versions.filter(folder=version.folder).update(details=version.details)


def _rebuild_starter(version: "ModelVersion") -> None:
    """Under a new name, so that nobody reads half of it, and one of two rebuilders wins."""
    lost, kind = version.stored_as, version.lineage.kind
    kept = {key: version.details[key] for key in STARTER_DETAILS & version.details.keys()}
    with copy_of_starter(kind, kept.get("starter_name", "")) as copy:
        fields = describe_folder(copy, kind, **kept)
        stored.move_in(copy, rebuilt := f"models/{fields['folder']}")
    if (fields["fingerprint"], fields["scores"]) != (version.fingerprint, version.scores):
        fields["verdict"] = [note(OTHER_STARTER)]
    if version.lineage.versions.filter(folder=version.folder).update(**fields):
        logger.warning("The starter in %s was missing or damaged. It is now in %s.", lost, rebuilt)
        stored.delete_on_commit(lost)
    else:
        stored.delete(rebuilt)
    version.refresh_from_db()
