"""What marks made elsewhere amount to in Riyu: a pair's label, or a gist's spans."""

from dataclasses import dataclass, field, replace

from annotate.formats.label_words import (
    CLAUSE_NAMES,
    GIST_NAMES,
    NO_GIST_WORDS,
    PAIR_LABELS,
    PLAIN_PAIR_LABELS,
    label_word,
)
from annotate.formats.marks import Mark
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span, tidy


@dataclass(frozen=True)
class Answer:
    mark: Mark
    label: str
    spans: list[Span] = field(default_factory=list)
    # For an export: the gist as it reads.
    reads: str = ""


def pair_answers(marks: list[Mark], place: str) -> list[Answer]:
    """Marking a cause and an effect, and choosing nothing, says that the pair is causal."""
    answers = []
    for mark in marks:
        words = _pair_words(mark)
        if unknown := [word for word in words if word not in PAIR_LABELS]:
            raise Problem(
                gettext_noop(
                    '%(place)s: the label "%(label)s" is unknown. '
                    "Write causal, not_causal or bad_split; yes and no will do."
                ),
                place=place,
                label=unknown[0],
            )
        labels = {PAIR_LABELS[word] for word in words}
        if len(labels) > 1:
            raise Problem(gettext_noop("%(place)s: the labels contradict each other."), place=place)
        answers += [Answer(mark, label) for label in labels if label]
    return answers


def _pair_words(mark: Mark) -> list[str]:
    """A span may be named for the label. One with any other name says nothing, alone."""
    names = sorted({region.name for region in mark.regions})
    words = [*mark.choices, *(name for name in names if name in PLAIN_PAIR_LABELS)]
    is_pair = {CLAUSE_NAMES.get(name) for name in names} >= {"cause", "effect"}
    return words or (["causal"] if is_pair else [name or "[]" for name in names])


def gist_answers(marks: list[Mark], text: str, place: str) -> list[Answer]:
    answers = []
    for mark in marks:
        names = {region.name for region in mark.regions}
        if len(names) > 1 and names.isdisjoint(GIST_NAMES):
            raise Problem(
                gettext_noop('%(place)s: which of %(names)s marks the gist? Rename it "gist".'),
                place=place,
                names=", ".join(sorted(names)[:5]),
            )
        wanted = names & GIST_NAMES or names
        spans = tidy(text, [region[:2] for region in mark.regions if region.name in wanted])
        says_none = not NO_GIST_WORDS.isdisjoint([*mark.choices, label_word(mark.wording)])
        if mark.wording.strip() and not says_none:
            answers.append(_worded(mark, spans, text, place))
        # Any other choice is about something else, such as the judgment's topic.
        elif spans or says_none or not mark.choices:
            answers.append(Answer(mark, "gist" if spans else "no_gist", spans))
    return answers


def _worded(mark: Mark, spans: list[Span], text: str, place: str) -> Answer:
    """A gist that was written out stands for the passages that it quotes."""
    from models_app.gist.align import align
    from models_app.gist.reflow import gist_text

    if not (spans := spans or align(text, mark.wording)):
        raise Problem(
            gettext_noop(
                "%(place)s: the gist quotes no passage of its judgment, so it cannot be an answer."
            ),
            place=place,
        )
    is_verbatim = "".join(mark.wording.split()) == "".join(gist_text(text, spans).split())
    return Answer(replace(mark, wording="") if is_verbatim else mark, "gist", spans)
