"""Takes in answers that people gave in another tool, under their names."""

from collections import Counter
from dataclasses import replace

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from annotate.actions.decisions.decision_history import compare_answers
from annotate.actions.decisions.submit_decision import EPOCH
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.refusals import Refusal
from annotate.blindness import finalise_answers, items_with_visible_answers
from annotate.formats.answers import FileAnswer
from annotate.formats.label_words import fold_name
from annotate.models import Decision, Item, Project, Review, Role, User
from annotate.models.decisions import MAX_COMMENT_LENGTH, MAX_WORDING_LENGTH, MOST_SECONDS
from annotate.models.people import IMPORTED_USER_SUFFIX
from models_app.models import Job
from models_app.problems import Problem, gettext_noop

MOST_PEOPLE = 500
LONGEST_NAME = 130
COUNTS = {
    "answers": gettext_noop("People's answers added: %(count)d."),
    "agreed": gettext_noop("Agreed labels added: %(count)d."),
}
_OTHER_UNNAMED = gettext_noop(
    "%(place)s: its label is left out, because an earlier import brought another with no name. "
    "If they are two people's, undo both imports and add the files together."
)


class LabelImporter:
    """A name that is a member's is that member. Any other gets a stand-in, who cannot sign in."""

    def __init__(self, project: Project, job: Job, counts: Counter[str]) -> None:
        self.job, importer = job, job.started_by
        self.exporting, self.answers = project.task.exporting, project.task.answers
        members = list(project.memberships.select_related("user"))
        answered = project.reviews.values("user")
        stand_ins = list(
            User.objects.filter(username__endswith=IMPORTED_USER_SUFFIX, pk__in=answered)
        )
        self.namesakes = {
            fold_name(one.username.removesuffix(IMPORTED_USER_SUFFIX)): one for one in stand_ins
        }
        known = [*stand_ins, *(one.user for one in members)]
        self.people = self.namesakes | {fold_name(one.username): one for one in known}
        admins = [one.user for one in members if one.role == Role.ADMIN]
        self.admin = importer if importer in admins else None
        self.member = next((one for one in members if one.user == importer), None)
        self.counts = counts

    def add_answers(
        self, item: Item, answers: list[FileAnswer], place: str, *, with_its_set: bool = False
    ) -> list[Problem]:
        """With the project locked. Nothing that was decided here is overwritten."""
        if not answers:
            return []
        if not self.admin:
            template = gettext_noop(
                "%(place)s: its labels are left out. Only an admin adds labels."
            )
            return [Problem(template, place=place)]
        is_closed = item.evaluation_id or item.status not in Item.VOTED
        may_compare = self._may_compare(item)
        if is_closed and may_compare and all(self._is_stored(item, answer) for answer in answers):
            return []
        if is_closed and not (with_its_set and item.status in (*Item.VOTED, Item.Status.SET_ASIDE)):
            template = gettext_noop(
                "%(place)s: its labels are left out, because the item is not in the queue."
            )
            return [Problem(template, place=place)]
        problems = []
        for answer in answers:
            try:
                self._add(item, answer, place, may_compare=may_compare)
            except Problem as problem:
                problems.append(problem)
        item.save(update_fields=["opened", "labelled_elsewhere", "settlement"])
        # An item that waits for the rest of its set is confirmed with them.
        if item.status in Item.VOTED:
            store_outcome(item)
        return problems

    def _may_compare(self, item: Item) -> bool:
        """To say whether a file matches an answer that was given here gives that answer away."""
        given_here = item.decisions.filter(imported_by=None).exclude(user=self.admin)
        if not (self.member and item.opened and given_here.exists()):
            return True
        if is_visible := items_with_visible_answers(self.member).filter(pk=item.pk).exists():
            finalise_answers(self.member, [item])
        return is_visible

    def _add(self, item: Item, answer: FileAnswer, place: str, *, may_compare: bool) -> None:
        user = self._person(answer.mark.annotator, place) if answer.mark.annotator else None
        earlier = self._earlier(item, user) if user else item.settlement
        if earlier and not (may_compare or earlier.imported_by_id):
            template = gettext_noop(
                "%(place)s: %(name)s has answered here already, and that stays."
            )
            raise Problem(template, place=place, name=str(earlier.user))
        if earlier and _is_same(earlier, answer):
            return
        # An export of what people confirmed here adds nothing.
        if not (user or item.labelled_elsewhere) and item.label and self._is_stored(item, answer):
            return
        if earlier and earlier.imported_by_id and not user:
            raise Problem(_OTHER_UNNAMED, place=place)
        if earlier:
            raise Problem(
                gettext_noop("%(place)s: %(name)s has given another answer already, which stays."),
                place=place,
                name=str(earlier.user),
            )
        try:
            details = self.answers.read_imported_details(item, answer)
        except Refusal as refusal:
            template = gettext_noop(
                "%(place)s: its label is left out, because its edits are wrong."
            )
            raise Problem(template, place=place) from refusal
        answer = replace(answer, details=details)
        item.opened = item.labelled_elsewhere = True
        if user:
            review = item.reviews.filter(user=user).first()
            self._record_answer(
                review or Review(project_id=item.project_id, user=user), item, answer
            )
        elif self.admin:
            item.settlement = self._decision(item, self.admin, Decision.Action.SETTLE, answer)
            item.reviews.answered().update(final=True)
        self.counts["answers" if user else "agreed"] += 1

    def _is_stored(self, item: Item, answer: FileAnswer) -> bool:
        if not (name := _shortened(answer.mark.annotator)):
            confirmed = self.exporting.confirmed_answer(item)
            return (confirmed.label, confirmed.spans) == (answer.label, list(answer.spans))
        user = self.people.get(fold_name(name))
        earlier = user and self._earlier(item, user)
        return bool(earlier and _is_same(earlier, answer))

    def _earlier(self, item: Item, user: User) -> Decision | None:
        """A member's answer may have been imported before they joined."""
        people = [user.pk, self.namesakes.get(fold_name(user.username), user).pk]
        reviews = item.reviews.answered().filter(user__in=people).select_related("decision")
        given = {one.user_id: one.decision for one in reviews}
        return given.get(people[0]) or given.get(people[1])

    def _record_answer(self, review: Review, item: Item, answer: FileAnswer) -> None:
        review.item = item
        review.decision = self._decision(item, review.user, Decision.Action.ANSWER, answer)
        review.state, review.label, review.final = Review.State.ANSWERED, answer.label, True
        review.revision += 1
        review.seconds = review.decision.seconds or 0
        review.day = (timezone.localdate() - EPOCH).days
        compare_answers(review)
        review.save()

    def _person(self, name: str, place: str) -> User:
        name = _shortened(name)
        if fold_name(name) not in self.people:
            if len(self.people) >= MOST_PEOPLE:
                raise Problem(
                    gettext_noop(
                        "%(place)s: over %(most)d annotators. Is the column the right one?"
                    ),
                    place=place,
                    most=MOST_PEOPLE,
                )
            locked_out = {"is_active": False, "password": make_password(None)}
            username = name.removesuffix(IMPORTED_USER_SUFFIX) + IMPORTED_USER_SUFFIX
            # An export may hold both a member and the stand-in of the same name.
            while any(one.username == username for one in self.people.values()):
                username += IMPORTED_USER_SUFFIX
            self.people[fold_name(name)] = User.objects.get_or_create(
                locked_out, username=username
            )[0]
        return self.people[fold_name(name)]

    def _decision(self, item: Item, user: User, action: str, answer: FileAnswer) -> Decision:
        mark = answer.mark
        return item.decisions.create(
            user=user,
            imported_by=self.job,
            action=action,
            label=answer.label,
            spans=list(map(list, answer.spans)),
            wording=mark.wording[:MAX_WORDING_LENGTH] if answer.spans else "",
            details=answer.details,
            comment=mark.comment[:MAX_COMMENT_LENGTH],
            unsure=mark.unsure,
            seconds=min(mark.seconds, MOST_SECONDS),
        )


def _shortened(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME]


def _is_same(decision: Decision, answer: FileAnswer) -> bool:
    return (decision.label, decision.spans) == (answer.label, list(map(list, answer.spans)))
