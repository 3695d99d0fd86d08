"""Gives a demonstration project its sample answers, by the actions that people's answers take."""

import json

from django.contrib.auth.hashers import make_password
from django.db import transaction

from annotate.actions.decisions.submit_decision import submit_decision
from annotate.actions.queue.claim_items import assign_review
from annotate.models import Item, Membership, Project, Role, User
from annotate.models.people import SAMPLE_USERNAMES
from annotate.tasks.base.answers import Submission


@transaction.atomic
def add_sample_answers(project: Project) -> int:
    """How many were added. An item that somebody has opened is left to them.

    All arrive at once, so that a training never reads only some of them.
    """
    demonstration = project.task.demonstration
    assert demonstration and project.is_demo
    project.lock()
    samples = [_sample_member(project, name) for name in SAMPLE_USERNAMES]
    count = 0
    for line in demonstration.answers_file.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        item = demonstration.find_item(project, row)
        if not item or item.opened or item.status != Item.Status.OPEN:
            continue
        # Both are assigned the item, although the project asks for one answer.
        reviews = [assign_review(item, sample.user, assigned=True) for sample in samples]
        for sample, review, answer in zip(samples, reviews, row["answers"], strict=True):
            fields = demonstration.read_answer(item, answer)
            comment = answer.get("comment", "")
            submit_decision(
                sample, Submission(review.pk, review.revision, comment=comment, **fields)
            )
            count += 1
    demonstration.follow_answers(samples[0])
    return count


def _sample_member(project: Project, name: str) -> Membership:
    """The membership is not saved, so no admin can give the account work or a password link."""
    locked_out = {"is_active": False, "password": make_password(None)}
    user = User.objects.get_or_create(locked_out, username=name)[0]
    return Membership(project=project, user=user, role=Role.PRACTITIONER)
