"""What marks made in another tool amount to: a gist's spans."""

from dataclasses import replace

from annotate.formats.answers import FileAnswer
from annotate.formats.label_words import (
    GIST_NAMES,
    NO_GIST_WORDS,
    label_word,
)
from annotate.formats.marks import Mark
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span, tidy


def gist_answers(marks: list[Mark], text: str, place: str) -> list[FileAnswer]:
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
            answers.append(FileAnswer(mark, "gist" if spans else "no_gist", spans))
    return answers


def _worded(mark: Mark, spans: list[Span], text: str, place: str) -> FileAnswer:
    """A gist that was written out stands for the passages that it quotes."""
    from models_app.gist.align import align
    from models_app.gist.reflow import gist_text

    try:
        spans = spans or align(text, mark.wording)
    except Problem as problem:
        raise Problem(
            gettext_noop("%(place)s: %(cause)s"), place=place, cause=str(problem)
        ) from problem
    if not spans:
        raise Problem(
            gettext_noop(
                "%(place)s: the gist quotes no passage of its judgment, so it cannot be an answer."
            ),
            place=place,
        )
    is_verbatim = "".join(mark.wording.split()) == "".join(gist_text(text, spans).split())
    # Beside edits, a wording that is the highlights' own says that house style was declined.
    is_needed = mark.edits or not is_verbatim
    return FileAnswer(mark if is_needed else replace(mark, wording=""), "gist", spans)
