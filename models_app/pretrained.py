"""Loads a pretrained model by its Hugging Face hub id, or from a folder."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from models_app.problems import Problem, gettext_noop


def load_model(name: str, kind: str = "AutoModel", **options: Any) -> Any:
    """`kind` names a class of transformers. Code that comes with a model is never run."""
    import transformers

    with loading(name):
        return getattr(transformers, kind).from_pretrained(name, trust_remote_code=False, **options)


def load_tokenizer(name: str, kind: str = "AutoTokenizer") -> Any:
    tokenizer = load_model(name, kind)
    # For a folder with no vocabulary, transformers makes a tokenizer that knows no word.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise _missing(name, "no vocabulary")
    return tokenizer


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
