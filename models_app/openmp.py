"""OpenMP, the library of threads that torch, LightGBM and scikit-learn each load."""

import os
import sys
from types import ModuleType

from models_app.problems import Problem, gettext_noop

_MISSING = {
    "darwin": gettext_noop("LightGBM cannot load OpenMP. Install it with: brew install libomp"),
    "win32": gettext_noop(
        "LightGBM cannot load OpenMP. Install Microsoft's Visual C++ Redistributable (x64)."
    ),
    "linux": gettext_noop(
        "LightGBM cannot load OpenMP. Install the package libgomp1, or libgomp on Red Hat."
    ),
}


def keep_runtimes_apart() -> None:
    """On macOS each loads a copy of its own, and the copies crash in one another's threads.

    With one thread there are no such threads. This must run before any of them is loaded.
    https://github.com/pytorch/pytorch/issues/191933
    """
    if sys.platform == "darwin":
        # torch reads both, and the second wins.
        os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")


def import_lightgbm() -> ModuleType:
    """Its wheels hold no OpenMP, and without one its import ends in a page of paths."""
    try:
        import lightgbm
    except OSError as error:
        # Windows does not say which library it missed.
        if sys.platform == "win32" or "libomp" in str(error) or "libgomp" in str(error):
            raise Problem(_MISSING.get(sys.platform, _MISSING["linux"])) from error
        raise
    return lightgbm
