"""What marks made elsewhere amount to in Riyu: a pair's label, or a gist's spans."""

from dataclasses import dataclass, field

from annotate.formats.marks import Mark
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span, tidy

_PAIR_WORDS = {
    "causal": "true yes y 1 positive cause_effect 因果 因果関係 因果あり あり はい 是 ○ 〇",
    "not_causal": "false no n 0 negative non_causal noncausal 非因果 因果なし なし いいえ 否 ×",
    "bad_split": "badly_split",
    "": "skip skipped na n/a #n/a nan null",
}
PAIR_LABELS = {
    word: label for label, words in _PAIR_WORDS.items() for word in (label, *words.split())
}
GIST_NAMES = {"", "gist", "holding", "summary", "要旨", "裁判要旨"}
NO_GIST_WORDS = {"no_gist", "無要旨"}
CLAUSE_NAMES = {"cause": "cause", "原因": "cause", "effect": "effect", "結果": "effect"}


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
        if unknown := [word for word in mark.choices if word not in PAIR_LABELS]:
            raise Problem(
                gettext_noop(
                    '%(place)s: the label "%(label)s" is unknown. '
                    "Write causal, not_causal or bad_split; yes and no will do."
                ),
                place=place,
                label=unknown[0],
            )
        labels = {PAIR_LABELS[word] for word in mark.choices} or {"causal" * bool(mark.regions)}
        if len(labels) > 1:
            raise Problem(gettext_noop("%(place)s: the labels contradict each other."), place=place)
        answers += [Answer(mark, label) for label in labels if label]
    return answers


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
        # Any other choice is about something else, such as the judgment's topic.
        if spans or not mark.choices or NO_GIST_WORDS.intersection(mark.choices):
            answers.append(Answer(mark, "gist" if spans else "no_gist", spans))
    return answers
