"""Loads a pretrained model by its Hugging Face hub id, or from a folder."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from models_app.problems import Problem, gettext_noop


def load_model(name: str, kind: str = "AutoModel", **options: Any) -> Any:
    """`kind` names a class of transformers. Code that comes with a model is never run."""
    # A copy on this machine comes first. A closed network then costs no wait, and a change
    # on the hub cannot alter the vectors that a trained model reads.
    with suppress(Problem):
        return _load(name, kind, options | {"local_files_only": True})
    return _load(name, kind, options)


def load_tokenizer(name: str, kind: str = "AutoTokenizer") -> Any:
    return load_model(name, kind)


def _load(name: str, kind: str, options: dict[str, Any]) -> Any:
    import transformers

    with loading(name):
        loaded = getattr(transformers, kind).from_pretrained(
            name, trust_remote_code=False, **options
        )
        # Where it finds no vocabulary, transformers makes a tokenizer that knows no word.
        if "Tokenizer" in kind and len(loaded) <= len(loaded.all_special_tokens):
            raise ValueError("It has no vocabulary.")
        return loaded


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Keeps transformers quiet, and turns its failures into a message that says what to do."""
    from safetensors import SafetensorError
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        raise _missing(name, str(error).strip().partition("\n")[0][:200]) from error
    finally:
        logging.set_verbosity(verbosity)


def identity(name: str) -> str:
    """What to cache a model's output under. It changes when a folder's files do."""
    folder = Path(name)
    if not folder.is_dir():
        return name
    files = sorted((path.name, path.stat()) for path in folder.iterdir() if path.is_file())
    listing = [(file, stat.st_size, stat.st_mtime_ns) for file, stat in files]
    return hashlib.sha256(repr((str(folder.resolve()), listing)).encode()).hexdigest()


def _missing(name: str, cause: str) -> Problem:
    return Problem(
        gettext_noop(
            "The pretrained model %(name)s could not be loaded. Let this machine reach "
            "huggingface.co, or download the model elsewhere (hf download ID --local-dir FOLDER), "
            "copy the folder here, and give its path in place of the name. The cause: %(cause)s"
        ),
        name=name,
        cause=cause,
    )
