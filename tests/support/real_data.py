"""Finds the public data sets that some tests read. They are not part of the project."""

import os
from pathlib import Path

import pytest


def real_data(relative):
    root = os.environ.get("RIYU_REAL_DATA")
    if not root:
        pytest.skip("Set RIYU_REAL_DATA to the folder of real data to run this test.")
    return Path(root) / relative
