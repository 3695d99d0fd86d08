"""Several people do anything in any order, and three promises hold after every step.

RIYU_SEQUENCES sets how many sequences are tried, for a longer run.
"""

import os
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from annotate.actions.disputes import settle_item
from annotate.actions.disputes.show_answers import show_answers
from annotate.actions.evaluation import change_set
from annotate.actions.evaluation.draw_set import draw_set
from annotate.actions.people import change_members
from annotate.actions.queue import assign_items
from annotate.actions.queue.claim_items import claim_next_items, items_open_to
from annotate.actions.refusals import Refusal
from annotate.blindness import items_with_visible_answers
from annotate.models import Item, Review
from annotate.tasks.base.answers import Submission
from annotate.tasks.gist.erase_judgment import erase_judgment
from tests.support import decisions, scenes
from tests.support.decisions import approve_gist

NUMBER = st.integers(0, 11)
SKIPPED = "skipped"


def pick(rows, number):
    rows = list(rows)
    if not rows:
        raise Refusal("There is nothing to do this to.")
    return rows[number % len(rows)]


@contextmanager
def maybe():
    """A refusal must leave everything as it was."""
    with suppress(Refusal, PermissionDenied), transaction.atomic():
        yield


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Team(RuleBasedStateMachine):
    def __init__(self, project, admin):
        super().__init__()
        self.project, self.admin_user = project, admin
        self.stack = ExitStack()
        self.stack.enter_context(rolled_back())
        # By person and item: what they chose, last on top. None is a withdrawal.
        self.chosen = defaultdict(list)
        self.seen = set()
        self.imports = 0

    def teardown(self):
        self.stack.close()

    @property
    def admin(self):
        return scenes.member(self.project, self.admin_user)

    def someone(self, number):
        return pick(self.project.memberships.order_by("pk"), number)

    def choice(self, item, number):
        if self.project.kind == "gist":
            return scenes.sentences(item, *pick([(3,), (3,), (0,), ()], number))
        return pick(["causal", "causal", "not_causal", "bad_split"], number)

    def card(self, member, back):
        """The next card, or one that the person has decided before."""
        if back is None:
            return pick(claim_next_items(member, 1), 0)
        return pick(member.reviews.filter(revision__gt=0).order_by("-pk"), back)

    def give(self, member, review, choice):
        act = approve_gist if self.project.kind == "gist" else decisions.label_item
        act(member, Submission(review.pk, review.revision), choice)

    def note(self, review, choice):
        key = review.user_id, review.item_id
        assert key not in self.seen or choice == SKIPPED, "decided after seeing others' answers"
        if self.chosen[key][-1:] == [SKIPPED]:
            self.chosen[key].pop()
        self.chosen[key].append(choice)

    def follow_cuts(self, review):
        """Cutting back to a pair withdraws one's answer on it, and that can be undone in turn."""
        others = Review.objects.filter(user=review.user_id, item__document=review.item.document_id)
        for other in others.exclude(pk=review.pk):
            key, rows = (other.user_id, other.item_id), []
            decision = other.decision
            while decision and decision.action != "undo":
                rows.insert(0, decision.label or (SKIPPED if decision.action == "skip" else None))
                decision = decision.previous
            self.chosen[key] = rows

    @initialize(first=st.none() | NUMBER)
    def begin(self, first):
        if first is not None:
            self.draw(first, 2)

    @rule(first=NUMBER, count=st.integers(2, 3))
    def draw(self, first, count):
        if change_set.unfinished_sets(self.project).exists():
            return
        people = list({self.someone(first + step) for step in range(count)})
        with maybe():
            draw_set(self.admin, people, {"size": 2, "ため": 2}, first)

    @rule(who=NUMBER, back=st.none() | NUMBER, choices=st.lists(NUMBER, min_size=1, max_size=3))
    def answer(self, who, back, choices):
        for number in choices:
            with maybe():
                review = self.card(member := self.someone(who), back)
                self.give(member, review, choice := self.choice(review.item, number))
                self.note(review, choice)
                self.follow_cuts(review)

    @rule(choices=st.lists(NUMBER, min_size=3, max_size=3))
    def everyone_answers(self, choices):
        for who, number in enumerate(choices):
            self.answer(who, None, [number])

    @rule(who=NUMBER)
    def skip(self, who):
        with maybe():
            review = self.card(member := self.someone(who), None)
            decisions.skip_item(member, Submission(review.pk, review.revision))
            self.note(review, SKIPPED)

    @rule(who=NUMBER, back=NUMBER, wholly=st.booleans())
    def undo(self, who, back, wholly):
        with maybe():
            review = self.card(member := self.someone(who), back)
            act = decisions.withdraw_answer if wholly else decisions.undo_decision
            act(member, Submission(review.pk, review.revision))
            if wholly:
                self.note(review, None)
            else:
                del self.chosen[review.user_id, review.item_id][-1:]
            self.follow_cuts(review)

    @precondition(lambda self: self.project.kind != "gist")
    @rule(who=NUMBER, start=st.integers(0, 2))
    def re_cut(self, who, start):
        with maybe():
            review = self.card(member := self.someone(who), None)
            pair = review.item.pair
            sent = Submission(review.pk, review.revision)
            decisions.send_recut(member, sent, [start, pair.cause[1]], list(pair.effect))
            self.note(review, "bad_split")
            self.follow_cuts(review)

    @rule(who=NUMBER)
    def look(self, who):
        member = self.someone(who)
        self.read(member, items_with_visible_answers(member).filter(answers__gt=0))

    def read(self, member, items):
        for item in show_answers(member, items):
            if any(review.user_id != member.user_id for review in item.given):
                self.seen.add((member.user_id, item.pk))

    @rule(which=NUMBER, number=NUMBER)
    def settle(self, which, number):
        with maybe():
            decided = items_with_visible_answers(self.admin).filter(
                status__in=settle_item.SETTLEABLE
            )
            item = pick(decided.order_by("pk"), which)
            scenes.rule(self.admin_user, item, self.choice(item, number))
            self.read(self.admin, decided.filter(pk=item.pk))

    @rule(which=NUMBER)
    def reopen(self, which):
        with maybe():
            settled = self.project.items.exclude(settlement=None).order_by("pk")
            settle_item.reopen_settlement(self.admin, pick(settled, which))

    @rule(leaver=NUMBER, heir=st.none() | NUMBER)
    def hand_over(self, leaver, heir):
        with maybe():
            to = None if heir is None else self.someone(heir)
            assign_items.hand_over_items(self.admin, self.someone(leaver), to)

    @rule(who=NUMBER)
    def assign_some(self, who):
        assign_items.assign_next_items(self.admin, [self.someone(who)], 2)

    @rule(who=NUMBER, replaced=st.booleans())
    def remove(self, who, replaced):
        if (leaver := self.someone(who)) != self.admin:
            change_members.remove_member(self.admin, leaver)
        if replaced:
            self.newcomer()

    def newcomer(self):
        user = scenes.User.objects.create(username=f"person{scenes.User.objects.count()}")
        return self.project.memberships.create(user=user)

    @rule(first=NUMBER, count=st.integers(0, 3))
    def amend(self, first, count):
        with maybe():
            evaluation = pick(change_set.unfinished_sets(self.project), 0)
            people = list({self.someone(first + step) for step in range(count)})
            if people:
                change_set.change_labellers(self.admin, evaluation, people)
            else:
                change_set.cancel_set(self.admin, evaluation)

    @rule(again=st.booleans())
    def import_more(self, again):
        self.imports += 1
        rows = scenes.judgments if self.project.kind == "gist" else scenes.corpus
        scenes.add(self.project, rows(2, start=0 if again else 100 + 2 * self.imports))

    @precondition(lambda self: self.project.kind == "gist")
    @rule(which=NUMBER)
    def erase_one(self, which):
        with maybe():
            item = pick(self.project.items.order_by("-opened", "pk"), which)
            key = item.pk
            erase_judgment(self.admin, item.judgment)
            for pair in [pair for pair in self.chosen if pair[1] == key]:
                del self.chosen[pair]

    @rule()
    def expire(self):
        scenes.expire_claims(self.project)

    @invariant()
    def each_standing_answer_is_its_owner_s_last(self):
        answers = self.project.reviews.answered().select_related("decision")
        stored = {
            (one.user_id, one.item_id): one.spans if self.project.kind == "gist" else one.label
            for one in answers
        }
        last = {key: rows[-1] for key, rows in self.chosen.items() if rows}
        assert stored == {key: one for key, one in last.items() if one not in (None, SKIPPED)}

    @invariant()
    def nobody_can_see_answers_on_what_they_may_be_asked(self):
        for member in self.project.memberships.select_related("project", "user"):
            asked = {*member.reviews.owed().values_list("item", flat=True)}
            asked |= {*items_open_to(self.project, member.user).values_list("pk", flat=True)}
            assert not asked & {*items_with_visible_answers(member).values_list("pk", flat=True)}
            assert not asked & {item for user, item in self.seen if user == member.user_id}

    @invariant()
    def every_set_can_be_completed(self):
        for evaluation in change_set.unfinished_sets(self.project):
            with rolled_back():
                self.finish(evaluation)
                evaluation.refresh_from_db()
                assert evaluation.frozen_at

    def finish(self, evaluation):
        """From each person's own queue, with newcomers only where the page asks for them."""
        self.work_through(evaluation)
        if change_set.items_short_of_people(evaluation).exists():
            change_set.change_labellers(self.admin, evaluation, [self.newcomer(), self.newcomer()])
            self.work_through(evaluation)
        for item in evaluation.items.filter(status=Item.Status.DISPUTED):
            scenes.rule(self.admin_user, item, self.choice(item, 0))

    def work_through(self, evaluation):
        members = list(self.project.memberships.select_related("project", "user"))
        owed = Review.objects.owed().filter(item__evaluation=evaluation)
        while seat := owed.first():
            [member] = [one for one in members if one.user_id == seat.user_id]
            review = claim_next_items(member, 1)[0]
            self.give(member, review, self.choice(review.item, 0))


@pytest.mark.parametrize("kind", ["causal", "gist"])
@pytest.mark.slow
def test_any_sequence_of_actions_keeps_the_promises(kind, owner, colleague):
    project = scenes.project(kind, owner, colleague, scenes.person("third"))
    scenes.add(project, scenes.judgments(6) if project.kind == "gist" else scenes.corpus(45))
    run_state_machine_as_test(
        lambda: Team(project, owner),
        settings=settings(
            max_examples=int(os.environ.get("RIYU_SEQUENCES", 4)),
            stateful_step_count=25,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
