"""The fictional texts and default guidelines that come with Riyu."""

from pathlib import Path

from django.utils.translation import get_language, get_supported_language_variant

SAMPLES = Path(__file__).parent / "samples"
DEMONSTRATION = SAMPLES / "demonstration"


def sample_guidelines(name: str) -> str:
    language = get_supported_language_variant(get_language() or "en")
    return (SAMPLES / "guidelines" / language / f"{name}.txt").read_text(encoding="utf-8")
