"""What applying a list of withdrawn judgments would erase, and what would go with it."""

from dataclasses import dataclass
from pathlib import Path

from annotate.blindness import note_outcomes_shown
from annotate.formats.rows import Columns
from annotate.models import Membership
from annotate.tasks.gist.digest.models import DigestIssue, IssuePlace
from annotate.tasks.gist.erase_judgment import texts_erased_with
from annotate.tasks.gist.formats.withdrawn_lists import read_withdrawn
from annotate.tasks.gist.listing.rows import describe_judgments
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.withdrawn.find_listed import find_listed
from models_app.problems import Problem

# A request describes no more than these. The rest are found when the list is applied again.
MOST_SURE, MOST_UNSURE = 2000, 200


@dataclass(frozen=True)
class ListedText:
    judgment: Judgment
    # Where the list names it. Empty for another text of a judgment that it names.
    place: str
    # A CSS class, and the words for it.
    state: tuple[str, str]
    has_gist: bool
    issue: DigestIssue | None


@dataclass(frozen=True)
class Preview:
    rows: int
    problems: list[Problem]
    erased: list[ListedText]
    # Each stays unless it is chosen, and then takes the texts after it along.
    unsure: list[list[ListedText]]
    not_shown: int

    @property
    def keys(self) -> list[int]:
        """Of the judgments to ask for. Their other texts go with them."""
        return [one.judgment.pk for one in self.erased if one.place]

    @property
    def with_answers(self) -> int:
        return sum(bool(one.judgment.item.answers) for one in self.erased)

    @property
    def with_gists(self) -> int:
        return sum(one.has_gist for one in self.erased)

    @property
    def sent_out(self) -> int:
        return sum(bool(one.issue and one.issue.sent_at) for one in self.erased)


def preview_withdrawal(admin: Membership, path: Path, name: str, columns: Columns) -> Preview:
    """Nothing is erased. As in the list of judgments, the outcomes that it shows count as seen."""
    admin.require_admin()
    found = find_listed(admin.project, read_withdrawn(path, name, columns))
    sure, unsure = list(found.sure)[:MOST_SURE], list(found.unsure)[:MOST_UNSURE]
    texts = texts_erased_with(admin.project, [*sure, *unsure])
    erased = dict.fromkeys(key for listed in sure for key in texts.get(listed, ()))
    groups = [
        [key for key in texts[listed] if key not in erased]
        for listed in unsure
        if listed in texts and listed not in erased
    ]
    keys = [*erased, *(key for group in groups for key in group)]
    described = _describe(
        admin, keys, found.sure | {one[0]: found.unsure[one[0]] for one in groups}
    )
    return Preview(
        rows=found.rows,
        problems=found.problems,
        erased=sorted((described[key] for key in erased), key=_least_in_use_last),
        unsure=[[described[key] for key in group] for group in groups],
        not_shown=len(found.sure) + len(found.unsure) - len(sure) - len(unsure),
    )


def _describe(admin: Membership, keys: list[int], places: dict[int, str]) -> dict[int, ListedText]:
    placed = IssuePlace.objects.filter(judgment__in=keys).select_related("issue")
    issues = {one.judgment_id: one.issue for one in placed}
    # Otherwise a gist that the admin helped to approve would go uncounted.
    note_outcomes_shown(admin, admin.project.items.filter(pk__in=keys))
    described = {}
    for row in describe_judgments(admin, keys):
        key = row.judgment.pk
        # An issue that is still a draft would give away an outcome that the admin may not see.
        issue = issues[key] if key in issues and (row.gist or issues[key].sent_at) else None
        described[key] = ListedText(
            row.judgment, places.get(key, ""), row.state, bool(row.gist), issue
        )
    return described


def _least_in_use_last(text: ListedText) -> tuple[bool, ...]:
    return not text.issue, not text.has_gist, not text.judgment.item.answers
