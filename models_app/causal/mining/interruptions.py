"""What may part a predicate from its connective: a remark in brackets, or a closing quote."""

from models_app.causal.mining.words import CONTEXT, NO_WORD, TaggedText, Word

_OPENERS = "（(【〔［[〈"
_CLOSERS = "）)】〕］]〉"
_QUOTES = "」』”"
_LONGEST_REMARKS = 200
# For a character class: the last letter of a predicate, or of what interrupts it.
BEFORE_CONNECTIVE = r"ぁ-ん）)】〕］\]〉」』” "


def start_of_remarks(text: str, end: int) -> int:
    """Of the brackets and spaces before `end`, as in 速い（秒速3m）ため. With none, it is `end`."""
    if "ぁ" <= text[end - 1 : end] <= "ん":
        return end
    start, depth = end, 0
    for index in range(end - 1, max(end - _LONGEST_REMARKS, 0), -1):
        character = text[index]
        if character in _CLOSERS:
            depth += 1
        elif depth and character in _OPENERS:
            depth -= 1
            start = start if depth else index
        elif not depth and character == " ":
            start = index
        elif not depth:
            break
    return start


def words_at_link(sentence: TaggedText, start: int) -> tuple[Word, Word]:
    """The word that a connective follows, and its own first word, as if nothing stood between."""
    text = sentence.text
    end = start_of_remarks(text, start)
    # 「走る」から「歩く」へ is "from", whatever is quoted.
    if end and text[end - 1] in _QUOTES and not text.startswith("から", start):
        end -= 1
    if end == start:
        return sentence.ending_at(start), next(iter(sentence.between(start, start + 4)), NO_WORD)
    before = text[max(end - CONTEXT, 0) : end]
    joined = TaggedText(before + text[start : start + CONTEXT])
    return joined.ending_at(len(before)), joined.starting_at(len(before))
