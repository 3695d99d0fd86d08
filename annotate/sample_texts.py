"""The fictional texts and default guidelines that come with Riyu."""

from pathlib import Path

from django.utils.translation import get_language, get_supported_language_variant

from annotate.models import Project

SAMPLES = Path(__file__).parent / "samples"


def default_guidelines(project: Project) -> str:
    language = get_supported_language_variant(get_language() or "en")
    name = "gist" if project.is_gist else project.meaning
    return (SAMPLES / "guidelines" / language / f"{name}.txt").read_text(encoding="utf-8")
