"""The fictional texts and default guidelines that come with Riyu."""

from pathlib import Path

from annotate.models import Project

SAMPLES = Path(__file__).parent / "samples"


def default_guidelines(project: Project) -> str:
    name = "gist" if project.is_gist else project.meaning
    return (SAMPLES / "guidelines" / f"{name}.txt").read_text(encoding="utf-8")
