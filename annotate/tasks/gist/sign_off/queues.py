"""Which gists wait for a senior, which for a junior, and which are signed."""

from django.db.models import Q, QuerySet

from annotate.blindness import answers_with_hidden_outcome, items_with_visible_answers
from annotate.models import Item, Membership, Project, User
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.sign_off.models import SignOffStep

Action = SignOffStep.Action
LISTS = ["waiting", "sent_back", "signed"]


def standing_steps(project: Project, *actions: str) -> QuerySet[SignOffStep]:
    return SignOffStep.objects.filter(item__project=project, action__in=actions).standing()


def standing_step(item: Item) -> SignOffStep | None:
    return SignOffStep.objects.filter(item=item).standing().select_related("user").first()


def last_step_is(project: Project, *actions: str) -> Q:
    """A filter for items, or for judgments, which share their keys."""
    return Q(pk__in=standing_steps(project, *actions).values("item"))


def list_for_senior(senior: Membership, which: str = "waiting") -> QuerySet[Item]:
    """One of `LISTS`. Being listed tells that people agreed, so changeable answers' are not."""
    senior.require_admin()
    project = senior.project
    items = items_with_visible_answers(senior).filter(status=Item.Status.CONFIRMED)
    items = items.exclude(pk__in=answers_with_hidden_outcome(senior).values("item"))
    if which == "signed":
        return items.filter(last_step_is(project, Action.SIGN)).order_by("-confirmed_at", "-pk")
    items = items.order_by("pk")
    if which == "sent_back":
        return items.filter(last_step_is(project, Action.SEND_BACK))
    # A gist that came back as "no gist" returns to the senior too.
    to_sign = Q(label=GistLabel.GIST) | last_step_is(project, Action.REVISE, Action.WITHDRAW)
    return items.filter(to_sign).exclude(last_step_is(project, Action.SIGN, Action.SEND_BACK))


def sent_back_to(junior: Membership) -> QuerySet[Item]:
    if not junior.project.sign_off:
        return Item.objects.none()
    steps = standing_steps(junior.project, Action.SEND_BACK).filter(junior=junior.user_id)
    items = items_with_visible_answers(junior).filter(status=Item.Status.CONFIRMED)
    return items.filter(pk__in=steps.values("item")).order_by("pk")


def may_revise(junior: Membership, step: SignOffStep | None) -> bool:
    """From when it is sent back until a senior takes it up again."""
    turns = (Action.SEND_BACK, Action.REVISE)
    return bool(step and step.action in turns and step.junior_id == junior.user_id)


def author_of(item: Item, senior: Membership) -> User | None:
    """To whom a gist goes back: of the members who answered, the one nearest to its wording."""
    members = senior.project.memberships.exclude(pk=senior.pk).values("user")
    answers = item.reviews.answered().filter(user__in=members).select_related("user")
    worded_by = item.judgment.worded_by
    ranked = sorted(
        answers.order_by("unlike_outcome", "decision"),
        key=lambda review: not (worded_by and worded_by.user_id == review.user_id),
    )
    return ranked[0].user if ranked else None
