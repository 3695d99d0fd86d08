"""Which sentences of a judgment a later one quotes."""

from models_app.gist.precedent.overlap import letters_of, shared_runs, shingles
from models_app.gist.text.margins import blank_numbers
from models_app.gist.text.parse import parse
from models_app.spans import Span

# In letters. The name of a statute and its article are shorter than this.
_FEWEST_SHARED = 16
_SHORTEST_RUN = 8


def quoted_sentences(cited_text: str, passage_text: str) -> list[Span]:
    """The sentences of `cited_text` that the passage repeats, closely if not exactly.

    Over half of a sentence must be in the passage, or over half of the passage in the sentence.
    Where a judgment says a thing twice, as when it answers a party, the fuller copy is taken, and
    of equals the later.
    """
    passage = letters_of(passage_text).text
    wanted = shingles(passage)
    matches = []
    sentences, cited_text = parse(cited_text).sentences, blank_numbers(cited_text)
    for start, end in sentences:
        letters = letters_of(cited_text[start:end]).text
        shared = sum(last - first for first, last in shared_runs(letters, wanted, _SHORTEST_RUN))
        if 2 * shared > min(len(letters), len(passage)):
            matches.append((shared, (start, end), shingles(letters) & wanted))
    if sum(shared for shared, _, _ in matches) < _FEWEST_SHARED:
        return []
    quoted, explained = [], set[str]()
    for _, sentence, own in sorted(matches, key=lambda match: match[:2], reverse=True):
        if 2 * len(own - explained) > len(own):
            quoted.append(sentence)
            explained |= own
    return sorted(quoted)
