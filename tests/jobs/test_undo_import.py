"""Undoing an import leaves a project as it was, with all that people have done here."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.utils import timezone

from annotate.actions.disputes.settle_item import post_message
from annotate.actions.files.undo_import import undo_import
from annotate.actions.files.upload_files import upload_files
from annotate.actions.queue.claim_items import claim_item
from annotate.actions.refusals import Refusal
from annotate.jobs.tidy import tidy
from annotate.models import Comparison, Decision
from annotate.tasks.causal import set_aside_pairs
from annotate.tasks.causal import undoing as causal_undoing
from annotate.tasks.gist.models import Judgment, SearchEntry
from annotate.tasks.gist.training_data import gist_examples
from models_app.jobs.leases import cancel
from models_app.models import Job
from tests.api.conftest import api, script
from tests.jobs.test_resume import kill_after_a_batch
from tests.support import scenes
from tests.support.scenes import answer, member, sentences

pytestmark = pytest.mark.slow

PAIR = {"cause": "雨が降った", "connective": "ので", "effect": "道が混んだ"}


def bring(project, owner, rows):
    job = upload_files(member(project, owner), [ContentFile(scenes.json_lines(rows), "slip.jsonl")])
    scenes.work()
    job.refresh_from_db()
    assert (job.status, job.problems) == ("done", [])
    return job


def undo(job, owner):
    started = undo_import(member(job.lineage.project, owner), job)
    scenes.work()
    return scenes.told(started)


def state(project):
    """All that pages, reports and training read of the items, but for proposals."""
    items = "pk status label answers settlement confirmed_at evaluation labelled_elsewhere"
    reviews = "item user state decision label unlike_model unlike_outcome"
    judgments = Judgment.objects.filter(item__project=project)
    rows = [
        project.documents.values_list("pk", "text"),
        project.items.values_list(*items.split()),
        project.reviews.values_list(*reviews.split()),
        project.evaluations.values_list("pk"),
        judgments.values_list("pk", "revises", "official_gist", "spans", "unsettled"),
        Decision.objects.values_list("pk"),
        Comparison.objects.values_list("item", "first", "second", "both"),
        SearchEntry.objects.values_list("pk", "words"),
    ]
    return [list(some.order_by("pk")) for some in rows]


def label(item, name, choice):
    row = {"id": item.document.external_id, "annotator": name}
    if isinstance(choice, str):
        return row | {"label": choice}
    return row | {"text": item.document.text, "label": "gist", "spans": choice}


def revised(row, word="現金"):
    return row | {"text": row["text"].replace("貨物", word)}


def test_gists_are_as_they_were_after_texts_revisions_labels_and_official_gists(
    gists, owner, colleague
):
    scenes.add(gists, scenes.judgments(1, start=3, official=True) + scenes.judgments(2, start=4))
    scenes.adjust(gists, check_percent=1)
    first, second, _, fifth, _ = scenes.items(gists)
    for user in (owner, colleague):
        answer(user, first, sentences(first, 3))
    answer(owner, second, sentences(second, 3))
    before, rows = state(gists), scenes.judgments(6)
    job = bring(
        gists,
        owner,
        [
            revised(rows[0]),
            revised(rows[0], "金飾"),
            revised(rows[3]),
            label(second, "colleague", sentences(second, 4)),
            label(second, "aki", sentences(second, 3)),
            scenes.judgments(3, official=True)[2],
            {"text": fifth.document.text, "label": "gist", "spans": sentences(fifth, 3)},
            *scenes.judgments(2, start=10, official=True),
        ],
    )
    client = scenes.browser(owner)
    preview = client.get(scenes.url("undo_import", gists, job.pk)).context["preview"]
    assert (preview.texts, preview.answers, preview.settlements) == (5, 2, 1)
    assert (preview.official_gists, preview.restored_texts, preview.kept_texts) == (3, 2, 0)
    assert state(gists) != before

    client.post(scenes.url("undo_import", gists, job.pk))
    scenes.work()

    assert state(gists) == before
    assert scenes.told(Job.objects.get(task="undo_import")) == (
        "Texts removed: 5. Imported answers and agreed labels removed: 3. "
        "Official gists removed: 3. Earlier texts that are current again: 2."
    )
    assert str(gists.events.latest("pk")) == (
        "Undid the import of slip.jsonl. Texts removed: 5. Labels removed: 6."
    )
    assert answer(colleague, second, sentences(second, 3)).item.status == "confirmed"


def test_pairs_are_as_they_were_even_if_the_undo_is_killed(pairs, owner, colleague, monkeypatch):
    monkeypatch.setattr(causal_undoing.CausalUndoing, "documents_a_batch", 2)
    first, second, third, *_ = scenes.items(pairs)
    answer(owner, first, "causal")
    text, (start, end) = third.document.text, third.pair.cause
    recut = {
        "text": text,
        "cause": text[start + 3 : end],
        "connective": text[slice(*third.pair.connective)],
        "effect": text[slice(*third.pair.effect)],
    }
    before = state(pairs)
    labels = [label(first, "aki", "not_causal"), label(second, "colleague", "causal")]
    rows = [*labels, *scenes.corpus(5, start=10), PAIR | {"label": "causal"}, recut]
    job = bring(pairs, owner, rows)
    assert third.document.items.count() == 2

    response = script(owner).post(api("undo_import", pairs.pk, job.pk))
    kill_after_a_batch(started := Job.objects.get(pk=response.json()["id"]))
    scenes.work()

    assert (response.status_code, state(pairs)) == (202, before)
    assert "Texts removed: 4. Pairs removed: 5. Imported answers" in scenes.told(started)
    assert script(owner).get(api("job", pairs.pk, job.pk)).json()["undone_at"]


def test_what_people_did_here_stays_with_its_text(owner, colleague):
    project = scenes.project("gist", owner, colleague)
    rows = scenes.judgments(6)
    theirs = [row | {"annotator": "aki", "label": "no_gist"} for row in rows]
    job = bring(project, owner, theirs)
    answered, settled, discussed, opened, own, _ = scenes.items(project)
    for item in (answered, settled, discussed):
        answer(owner, item, sentences(item, 3))
    scenes.rule(owner, settled, [])
    post_message(member(project, owner), discussed, "再議")
    claim_item(member(project, colleague), opened), claim_item(member(project, owner), own)
    made_here = list(Decision.objects.filter(imported_by=None))

    assert "because they are in use: 4." in undo(job, owner)

    assert list(Decision.objects.all()) == made_here
    assert list(project.items.order_by("pk").values_list("status", "answers")) == [
        ("open", 1),
        ("confirmed", 1),
        ("open", 1),
        ("open", 0),
    ]
    assert (discussed.messages.count(), Comparison.objects.count()) == (1, 0)
    scenes.expire_claims(project)
    assert "Texts removed: 1." in undo(job, owner)


def test_a_skip_comes_back_from_under_an_imported_answer(pairs, owner, colleague):
    client = scenes.browser(colleague)
    card = scenes.hand(client, pairs)["cards"][0]
    scenes.send(client, pairs, card, action="skip")
    before, item = state(pairs), pairs.reviews.get(pk=card["id"]).item
    undo(bring(pairs, owner, [label(item, "colleague", "causal")]), owner)
    assert state(pairs) == before


def test_later_imports_and_sets_keep_what_they_build_on(owner, colleague):
    project, rows = scenes.project("gist", owner, colleague), scenes.judgments(4, official=True)
    first = bring(project, owner, [rows[0], *scenes.judgments(3, start=1)])
    [drawn] = scenes.drawn(scenes.draw(project, owner, colleague, size=1))
    labelled = scenes.items(project)[0]
    later = [revised(scenes.judgments(1)[0]), label(labelled, "aki", sentences(labelled, 3))]
    second = bring(project, owner, later)

    assert "Texts removed: 1. Official gists removed: 1." in undo(first, owner)
    assert (labelled.decisions.count(), drawn.reviews.count()) == (1, 2)
    undo(second, owner)

    assert list(project.items.values_list("status", "label")) == [("open", "")] * 3
    assert gist_examples(project) == []


def test_an_imported_set_goes_and_its_items_rejoin_the_queue(drawable, owner, colleague):
    job = bring(drawable, owner, [PAIR])
    evaluation = scenes.draw(drawable, owner, colleague, size=1)
    drawable.evaluations.update(imported_by=job)
    answer(owner, item := scenes.drawn(evaluation)[0], "causal")
    assert "Evaluation sets removed: 1." in undo(job, owner)
    assert (len(scenes.items(drawable)), drawable.reviews.owed().count()) == (90, 0)
    assert answer(colleague, item, "causal").item.status == "confirmed"


def test_what_an_imported_set_took_in_or_held_out_is_put_back(gists, owner, colleague):
    scenes.add(gists, [official := scenes.judgments(1, start=3, official=True)[0]])
    confirmed, unopened, _ = scenes.items(gists)
    for user in (owner, colleague):
        answer(user, confirmed, sentences(confirmed, 3))
    before = state(gists)
    texts = [
        official["text"] + "書記官",
        confirmed.document.text + "書記官",
        unopened.document.text,
    ]
    job = bring(gists, owner, [{"text": x, "label": "no_gist", "evaluation_set": 1} for x in texts])
    assert gist_examples(gists) == []
    undo(job, owner)
    assert (state(gists), len(gist_examples(gists))) == (before, 2)
    unopened.refresh_from_db()
    assert unopened.shows_proposal and unopened.judgment.scores


def test_a_set_that_it_completed_is_unfinished_again(pairs, owner):
    in_set = {"label": "causal", "evaluation_set": 1, "evaluation_size": 2}
    rows = [PAIR | in_set, PAIR | in_set | {"cause": "雪が積もった"}]
    bring(pairs, owner, rows[:1])
    pairs.evaluations.update(frozen_at=None)
    before, job = state(pairs), bring(pairs, owner, rows)
    assert pairs.evaluations.get().frozen_at
    undo(job, owner)
    evaluation = pairs.evaluations.get()
    assert (state(pairs), evaluation.frozen_at, evaluation.scores.count()) == (before, None, 0)


def test_whoever_saw_others_answers_gets_no_seat_back(pairs, owner, colleague):
    seen, unseen, *_ = scenes.items(pairs)
    for item in (seen, unseen):
        answer(owner, item, "causal")
    job = bring(pairs, owner, [label(item, "colleague", "not_causal") for item in (seen, unseen)])
    assert scenes.browser(colleague).get(seen.get_absolute_url()).status_code == 200
    undo(job, owner)
    seats = [claim_item(member(pairs, colleague), item) for item in (seen, unseen)]
    assert [bool(seat) for seat in seats] == [False, True]


def test_pairs_that_it_set_aside_or_stood_in_for_come_back(drawable, owner, monkeypatch):
    for module in (set_aside_pairs, causal_undoing):
        monkeypatch.setattr(module, "FEWEST_PAIRS", 92)
    rows = scenes.corpus(3, start=90)
    job = bring(drawable, owner, rows)
    assert drawable.items.filter(status="set_aside").exists()
    assert "Merged" in scenes.told(
        bring(drawable, owner, [{"text": "昨日の話です。" + rows[0]["text"]}])
    )
    undo(job, owner)
    assert len(scenes.items(drawable)) == drawable.items.count() == 91


def test_an_old_or_cancelled_import_can_be_undone_and_made_again(gists, owner, monkeypatch):
    monkeypatch.setattr("annotate.tasks.gist.import_judgments.JudgmentImporter.batch_size", 1)
    rows, admin = scenes.judgments(3, start=3), member(gists, owner)
    kill_after_a_batch(job := scenes.queue_import(gists, rows))
    with pytest.raises(Refusal, match="still under way"):
        undo_import(admin, job)
    cancel(job)
    long_ago = timezone.now() - timedelta(days=900)
    Job.objects.update(created_at=long_ago, finished_at=long_ago)
    tidy()
    page = scenes.browser(owner).get(scenes.url("log", gists), {"kind": "import"})
    assert scenes.url("undo_import", gists, job.pk) in page.text
    assert undo(job, owner) == "Texts removed: 1."
    assert scenes.told(scenes.add(gists, rows)) == "Judgments added: 3."


def test_only_an_admin_undoes_and_only_what_was_recorded(gists, owner, colleague):
    job = gists.lineage.jobs.get(task="import_judgments")
    with pytest.raises(PermissionDenied):
        undo_import(member(gists, colleague), job)
    Job.objects.update(resume_point={})
    with pytest.raises(Refusal, match="before Riyu recorded"):
        undo_import(member(gists, owner), job)
