"""Takes in answers that people gave in another tool, under their names."""

from collections import Counter

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from annotate.actions.compare import compare
from annotate.actions.confirm import confirm
from annotate.actions.submit import EPOCH
from annotate.formats.answers import Answer
from annotate.formats.labels import fold
from annotate.models import Decision, Item, Project, Review, Role, User
from annotate.models.decisions import MAX_COMMENT_LENGTH, MAX_WORDING_LENGTH, MOST_SECONDS
from annotate.models.people import STAND_IN
from models_app.problems import Problem, gettext_noop

MOST_PEOPLE = 500
LONGEST_NAME = 130
COUNTS = {
    "answers": gettext_noop("People's answers added: %(count)d."),
    "agreed": gettext_noop("Agreed labels added: %(count)d."),
}


class Adopter:
    """A name that is a member's is that member. Any other gets a stand-in, who cannot sign in."""

    def __init__(self, project: Project, importer: User | None) -> None:
        members = list(project.memberships.select_related("user"))
        self.people = {fold(one.user.username): one.user for one in members}
        admins = [one.user for one in members if one.role == Role.ADMIN]
        self.admin = importer if importer in admins else None
        self.counts: Counter[str] = Counter()

    def adopt(self, item: Item, answers: list[Answer], place: str) -> list[Problem]:
        """With the project locked. Nothing that was decided here is overwritten."""
        if not answers:
            return []
        if not self.admin:
            template = gettext_noop(
                "%(place)s: its labels are left out. Only an admin adds labels."
            )
            return [Problem(template, place=place)]
        if item.evaluation_id or item.status not in Item.VOTED:
            template = gettext_noop(
                "%(place)s: its labels are left out, because the item is not in the queue."
            )
            return [Problem(template, place=place)]
        problems = []
        for answer in answers:
            try:
                self._add(item, answer, place)
            except Problem as problem:
                problems.append(problem)
        item.save(update_fields=["opened", "labelled_elsewhere"])
        confirm(item)
        return problems

    def _add(self, item: Item, answer: Answer, place: str) -> None:
        user = self._person(answer.mark.annotator, place) if answer.mark.annotator else None
        review = user and item.reviews.filter(user=user).select_related("decision").first()
        if user:
            earlier = review.decision if review and review.is_answered else None
        else:
            earlier = item.settlement
        if earlier and (earlier.label, earlier.spans) == (
            answer.label,
            list(map(list, answer.spans)),
        ):
            return
        if earlier:
            raise Problem(
                gettext_noop("%(place)s: %(name)s has given another answer already, which stays."),
                place=place,
                name=str(earlier.user),
            )
        item.opened = item.labelled_elsewhere = True
        if user:
            self._seat(review or Review(project_id=item.project_id, user=user), item, answer)
        elif self.admin:
            item.settlement = _decision(item, self.admin, Decision.Action.SETTLE, answer)
            item.reviews.answered().update(final=True)
        self.counts["answers" if user else "agreed"] += 1

    def _seat(self, review: Review, item: Item, answer: Answer) -> None:
        review.item = item
        review.decision = _decision(item, review.user, Decision.Action.ANSWER, answer)
        review.state, review.label, review.final = Review.State.ANSWERED, answer.label, True
        review.revision += 1
        review.seconds = review.decision.seconds or 0
        review.day = (timezone.localdate() - EPOCH).days
        compare(review)
        review.save()

    def _person(self, name: str, place: str) -> User:
        name = " ".join(name.removesuffix(STAND_IN).split())[:LONGEST_NAME]
        if fold(name) not in self.people:
            if len(self.people) >= MOST_PEOPLE:
                raise Problem(
                    gettext_noop(
                        "%(place)s: over %(most)d annotators. Is the column the right one?"
                    ),
                    place=place,
                    most=MOST_PEOPLE,
                )
            locked_out = {"is_active": False, "password": make_password(None)}
            stand_in = User.objects.get_or_create(locked_out, username=name + STAND_IN)[0]
            self.people[fold(name)] = stand_in
        return self.people[fold(name)]


def _decision(item: Item, user: User, action: str, answer: Answer) -> Decision:
    mark = answer.mark
    return item.decisions.create(
        user=user,
        action=action,
        label=answer.label,
        spans=list(map(list, answer.spans)),
        wording=mark.wording[:MAX_WORDING_LENGTH] if answer.spans else "",
        comment=mark.comment[:MAX_COMMENT_LENGTH],
        unsure=mark.unsure,
        seconds=min(mark.seconds, MOST_SECONDS),
    )
