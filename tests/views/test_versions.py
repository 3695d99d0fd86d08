"""The Models page says where each version stands now."""

import re

import pytest
from django.core.files.base import ContentFile

from annotate.actions.files.upload_files import upload_model
from annotate.actions.versions.promote_version import (
    discard_version,
    pin_version,
    promote_version,
    roll_back_version,
)
from annotate.actions.versions.request_training import retrain_now
from annotate.reports.improvement import Improvement
from models_app.problems import note
from tests.support import scenes


def page_of(admin):
    scenes.work()
    return scenes.browser(admin.user).get(scenes.url("models", admin.project)).text


def test_an_upload_waits_only_until_it_is_put_in_use(pairs, owner):
    admin = scenes.member(pairs, owner)
    starter = scenes.browser(owner).get(
        scenes.url("download_model", pairs, pairs.lineage.active.pk)
    )
    upload_model(admin, ContentFile(starter.getvalue(), "model.zip"))
    assert "waits for an admin" in page_of(admin)
    promote_version(admin, uploaded := pairs.lineage.versions.get(number=1))
    assert "waits for" not in (page := page_of(admin)) and "An admin put it in use." in page
    roll_back_version(admin, uploaded)
    assert "waits for" not in (page := page_of(admin)) and "It is no longer in use." in page


@pytest.mark.slow
def test_nothing_is_called_pinned_or_the_newest_once_it_is_not(pairs, owner):
    scenes.adjust(pairs, labels_required=1)
    pin_version(admin := scenes.member(pairs, owner), starter := pairs.lineage.active, True)
    for item in scenes.items(pairs)[:2]:
        scenes.answer(owner, item, "not_causal")
        retrain_now(admin)
        assert "is the newest" in page_of(admin)
    pin_version(admin, starter, False)
    discard_version(admin, pairs.lineage.versions.get(number=2))
    assert "is pinned" not in (page := page_of(admin)) and "is the newest" not in page


@pytest.mark.parametrize("route", ["models", "project"])
def test_routine_work_pushes_no_other_report_off_the_page(pairs, owner, route):
    for count, task in enumerate(["train", *["update", "propose"] * 7]):
        said = [note("Report %(count)d.", count=count)]
        pairs.lineage.jobs.create(task=task, status="done", results=said)
    page = scenes.browser(owner).get(scenes.url(route, pairs)).text
    assert re.findall(r"Report (\d+)", page) == ["14", "13", "0"]


def test_more_accepted_proposals_are_no_sign_of_a_better_model(owner):
    project = scenes.project("causal", owner, labels_required=1)
    scenes.add(project, scenes.corpus(36))
    admin = scenes.member(project, owner)
    assert "the starter is in use" in page_of(admin)
    for done, item in enumerate(scenes.items(project)[:30]):
        other = "not_causal" if item.proposed_label == "causal" else "causal"
        scenes.answer(owner, item, other if done < 8 else item.proposed_label)
    page = " ".join(scenes.browser(owner).get(scenes.url("models", project)).text.split())
    assert "the starter is in use" in page and "<strong>Yes.</strong>" not in page
    assert "accepted 100% of the proposals unchanged, against 20% at first" in page
    assert 'points="33.3,44.8 66.7,0.0 100.0,0.0"' in page


@pytest.mark.parametrize(
    ("new", "low", "high", "answer"),
    [(0.7, 0.1, 0.3, "yes"), (0.3, -0.3, -0.1, "no"), (0.6, 0, 0.2, "unclear"), (0.5, 0, 0, "tie")],
)
def test_only_the_gain_on_the_same_labels_answers(new, low, high, answer):
    gain = {"new": new, "old": 0.5, "low": low, "high": high}
    assert Improvement(None, None, None, gain, None, False).answer == answer
