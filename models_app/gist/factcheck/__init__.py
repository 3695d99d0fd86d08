"""Finds what a gist says that its judgment does not."""

from models_app.gist.factcheck.flags import Flag, check

__all__ = ["Flag", "check"]
