"""The form in which judgments are stored for search, and in which a query is looked up."""

import re
import unicodedata
from dataclasses import replace

from models_app.gist.law.citations import Statute, cited_statutes
from models_app.gist.law.law_names import is_known_law
from models_app.gist.text.folding import fold, however_spaced
from models_app.gist.text.margins import blank_margins
from models_app.gist.text.numerals import NUMBER

# SQLite's tokenizer breaks at ASCII punctuation, and at no other character.
_WIDENED = {code: code + 0xFEE0 for code in range(0x21, 0x7F) if not chr(code).isalnum()}
_PLAIN = _WIDENED | dict.fromkeys([*range(0x20), 0x7F])
# These mark the project, the part and the statutes of an entry, so no text may have them.
_PLAIN |= {ord(mark): ord(other) for mark, other in zip("〖〗‹›", "【】〈〉", strict=True)}
_NUMERAL = "[0-9〇零一二三四五六七八九十百千]"
# Not the number in 第三人 or 112年, which start a word of their own.
_CITED_NUMBER = rf"[第§]?\s*{_NUMERAL}+(?:[-之條項第\s]|$)"
_GAP_IN_A_CITATION = re.compile(
    rf"(?<=[法例則約第§之條項])\s+(?={_CITED_NUMBER})"
    rf"|(?<={_NUMERAL})\s+(?=[條項之-])|(?<=[條項])\s+(?=之\s*{_NUMERAL})"
)
_ARTICLE = re.compile(
    rf"(?P<law>(?:\D*?(?:法|條例|則|公約))?)(?P<sign>[第§]?)(?P<number>{NUMBER}(?:[-之]{NUMBER})?)"
    rf"(?P<rest>條(?:之{NUMBER})?(?:第{NUMBER}(?:項?、第?{NUMBER})*項)?)?"
)
CONTEXT_CHARACTERS = 30


def fold_text(text: str) -> str:
    return fold(text).casefold().translate(_PLAIN)


def stored_words(text: str, statutes: list[Statute]) -> str:
    return fold_text(text) + "".join(f"‹{_key(statute)}" for statute in statutes)


def query_terms(query: str) -> list[str]:
    """Each must be in what `stored` gave."""
    terms = (_statute_terms(word) or [fold_text(word)] for word in _words(query))
    return [term for group in terms for term in group if term]


def excerpt(text: str, query: str) -> tuple[str, str, str] | None:
    """The first of the words that is in the text as typed, between what stands around it."""
    text = blank_margins(text)
    for word in _words(query):
        if found := however_spaced(word).search(text):
            start, end = found.span()
            reach = 2 * CONTEXT_CHARACTERS
            pieces = text[max(start - reach, 0) : start], found[0], text[end : end + reach]
            before, hit, after = ("".join(piece.split()) for piece in pieces)
            return before[-CONTEXT_CHARACTERS:], hit, after[:CONTEXT_CHARACTERS]
    return None


def _words(query: str) -> list[str]:
    return _GAP_IN_A_CITATION.sub("", unicodedata.normalize("NFKC", query)).split()


def _statute_terms(word: str) -> list[str]:
    """One for each paragraph that the word cites."""
    found = _ARTICLE.fullmatch(word)
    if not found or not (found["law"] or found["rest"] or found["sign"] == "§"):
        return []
    cited = cited_statutes(f"{found['law']}第{found['number']}{found['rest'] or '條'}")
    named = [replace(one, law=one.law or found["law"]) for one in cited]
    # The name of a law that is not known may have kept a word of the text before it.
    return ["‹" * is_known_law(one.law) + _key(one) for one in named]


def _key(statute: Statute) -> str:
    """An article's key begins the keys of its paragraphs."""
    inserted = f"之{statute.inserted}" if statute.inserted else ""
    paragraph = f"{statute.paragraph}›" if statute.paragraph else ""
    return f"{fold_text(statute.law)}§{statute.article}{inserted}§{paragraph}"
