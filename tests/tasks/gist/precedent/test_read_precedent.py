"""What judgments of an earlier release get after an upgrade."""

import pytest

from annotate.actions.queue.claim_items import claim_item
from annotate.models import Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent import read_precedent
from annotate.tasks.gist.precedent.models import CaseCitation, CaseName, GistKey
from annotate.tasks.gist.precedent.shown import precedent_of
from annotate.tasks.gist.triage.models import Triage
from annotate.tasks.gist.triage.shown import triage_of
from models_app.jobs.perform import Interrupted
from tests.support import scenes
from tests.support.precedent import citing, judgment_of

pytestmark = pytest.mark.slow


def test_stored_judgments_are_read_once_even_if_the_job_is_interrupted(gists, owner, monkeypatch):
    rows = scenes.judgments(3)
    scenes.add(gists, [citing(0, 3), citing(1, 4), *scenes.judgments(1, start=5, official=True)])
    opened = judgment_of(gists, rows[0])
    claim_item(scenes.member(gists, owner), opened.item)
    old_scores = [[*row[:2], 0.25, *row[3:]] for row in opened.scores]
    Judgment.objects.filter(pk=opened.pk).update(scores=old_scores)
    Project.objects.update(priority_first=False)
    gists.refresh_from_db()
    unopened = triage_of(judgment_of(gists, rows[1]))
    for table in (Triage, CaseName, CaseCitation, GistKey):
        table.objects.all().delete()
    read, real = [], read_precedent.read_citations

    def interrupted_once(text):
        read.append(text)
        if len(read) == 3:
            raise Interrupted
        return real(text)

    monkeypatch.setattr(read_precedent, "JUDGMENTS_A_BATCH", 2)
    monkeypatch.setattr(read_precedent, "read_citations", interrupted_once)
    gists.task.upkeep.after_migrating()
    scenes.work()

    job = gists.lineage.jobs.get(task="read_precedent")
    assert "citations: 6." in scenes.told(job)
    assert (job.attempts, len(read)) == (2, 7)
    opened = judgment_of(gists, rows[0])
    assert (opened.scores, triage_of(opened).priority) == (old_scores, 0.25)
    assert precedent_of(opened).cited_by_count == 1
    assert triage_of(judgment_of(gists, rows[1])) == unopened
    assert GistKey.objects.exists()
    gists.task.upkeep.after_migrating()
    assert not gists.lineage.jobs.filter(status="queued").exists()
