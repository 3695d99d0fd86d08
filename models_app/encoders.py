"""Which pretrained encoders a version needs, and which machines have them. It imports none."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from models_app.models import ModelVersion, Worker

_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")


def encoders_named(settings: Mapping[str, Any]) -> list[str]:
    """A recipe's settings name an encoder and a segmenter even where it loads neither."""
    names = []
    if settings.get("representation") == "transformer" or settings.get("neural", "none") != "none":
        names.append(str(settings.get("encoder")))
    if settings.get("words") == "ckip":
        names.append(str(settings.get("segmenter")))
    return names


def is_at_hand(name: str) -> bool:
    """Whether it loads here with no download: it is a folder, or in the Hugging Face cache."""
    from huggingface_hub import try_to_load_from_cache

    try:
        return Path(name).is_dir() or any(
            isinstance(try_to_load_from_cache(name, file), str) for file in _WEIGHT_FILES
        )
    except (OSError, ValueError):
        return False


def has_encoders(names: Iterable[str]) -> bool:
    return all(map(is_at_hand, names))


def can_score(version: "ModelVersion") -> bool:
    return has_encoders(version.encoders)


def workers_for(version: "ModelVersion") -> list["Worker"]:
    """The running workers that score with it. For an encoder, any queue's worker does."""
    from models_app.models import JobQueue, Worker

    return [
        worker
        for worker in Worker.objects.alive()
        if (
            set(version.encoders) <= set(worker.encoders)
            if version.encoders
            else JobQueue.SCORE in worker.queues
        )
    ]
