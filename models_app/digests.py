"""Hashes that identify texts and training sets without holding them."""

import hashlib
import unicodedata
from collections.abc import Iterable


def exact_digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def wording_digest(text: str) -> str:
    """The same for two copies that differ only in line breaks, spaces or character width."""
    return exact_digest("".join(unicodedata.normalize("NFKC", text).split()))


def fingerprint(parts: Iterable[str]) -> str:
    """Identify a collection, whatever its order."""
    return exact_digest("".join(sorted(map(exact_digest, parts))))
