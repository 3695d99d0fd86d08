"""Offsets as browsers and doccano count them: a character beyond U+FFFF takes two units."""


def to_units(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le")) // 2


def from_units(text: str, units: int) -> int | None:
    """None if it is outside the text, or inside a character."""
    encoded = text.encode("utf-16-le")
    if not 0 <= 2 * units <= len(encoded):
        return None
    try:
        return len(encoded[: 2 * units].decode("utf-16-le"))
    except UnicodeDecodeError:
        return None
