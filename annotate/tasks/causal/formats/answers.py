"""What marks made in another tool amount to: a pair's label."""

from dataclasses import replace

from annotate.formats.answers import FileAnswer
from annotate.formats.label_words import CLAUSE_NAMES, PAIR_LABELS, PLAIN_PAIR_LABELS
from annotate.formats.marks import Mark, require_one_question
from annotate.formats.rows import Row
from models_app.problems import Problem, gettext_noop

REASON_FIELD = "not_causal_reason"
REASONS = "purpose", "grounds", "unrelated"


def pair_answers(marks: list[Mark], place: str) -> list[FileAnswer]:
    """Marking a cause and an effect, and choosing nothing, says that the pair is causal."""
    answers = []
    for mark in marks:
        require_one_question(mark, place)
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
        answers += [FileAnswer(mark, label) for label in labels if label]
    return answers


def with_reason(answers: list[FileAnswer], row: Row) -> list[FileAnswer]:
    if not (reason := row.word(REASON_FIELD).lower()):
        return answers
    if reason not in REASONS:
        raise Problem(
            gettext_noop('%(place)s: "not_causal_reason" must be purpose, grounds or unrelated.'),
            place=row.place,
        )
    return [
        replace(one, details={"reason": reason}) if one.label == "not_causal" else one
        for one in answers
    ]


def _pair_words(mark: Mark) -> list[str]:
    """A span may be named for the label. One with any other name says nothing, alone."""
    names = sorted({region.name for region in mark.regions})
    words = [*mark.choices, *(name for name in names if name in PLAIN_PAIR_LABELS)]
    is_pair = {CLAUSE_NAMES.get(name) for name in names} >= {"cause", "effect"}
    return words or (["causal"] if is_pair else [name or "[]" for name in names])
