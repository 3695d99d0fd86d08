"""Turns model folders into a project's numbered versions."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction

from models_app.cards import STARTERS, new_model_folder, read_card
from models_app.models import Lineage, ModelVersion

# These have an entry for each training text, and stay in the model's own card.
BULKY = ("documents", "trained_on")


def begin_lineage(kind: str) -> Lineage:
    """The starter is copied, so that an upgrade cannot change what version 0 was."""
    lineage = Lineage.objects.create(kind=kind)

    def copy_starter(folder: Path) -> None:
        with new_model_folder(folder) as draft:
            shutil.copytree(STARTERS / kind, draft, dirs_exist_ok=True)

    add_version(lineage, copy_starter)
    return lineage


def add_version(
    lineage: Lineage, save: Callable[[Path], None], fingerprint: str = "", **details: Any
) -> ModelVersion:
    """The files are whole before the row exists, so no half-written model can go live."""
    folder = settings.RIYU_HOME / "models" / f"{lineage.kind}-{uuid4().hex}"
    save(folder)
    card = read_card(folder, lineage.kind)
    with transaction.atomic():
        Lineage.objects.select_for_update().get(pk=lineage.pk)
        last = lineage.versions.order_by("number").last()
        return lineage.versions.create(
            number=last.number + 1 if last else 0,
            folder=folder.name,
            recipe=card.recipe,
            seed=card.seed,
            fingerprint=fingerprint or card.fingerprint,
            scores=card.scores,
            details={k: v for k, v in card.details.items() if k not in BULKY} | details,
        )
