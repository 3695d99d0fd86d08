import pytest
from django.core.cache import cache
from django.db import connection

from annotate.agreement import overlap
from tests.jobs.test_import_labels import bring
from tests.support import scenes

pytestmark = pytest.mark.slow


def test_imported_gists_are_compared_before_the_write_lock_is_taken(owner, monkeypatch):
    project, [row] = scenes.project("gist", owner), scenes.judgments(1)
    depths, outside, rouge = [], len(connection.atomic_blocks), overlap.rouge
    monkeypatch.setattr(
        overlap,
        "rouge",
        lambda *gists: depths.append(len(connection.atomic_blocks)) or rouge(*gists),
    )
    cache.clear()
    wrapped = row | {"text": row["text"].replace("。", "。\n")}
    first = [row | {"annotator": "王", "spans": [[60, 120]]}]
    first.append(wrapped | {"annotator": "李", "spans": [[80, 150]]})
    bring(project, owner, first)
    bring(project, owner, [{"id": row["id"], "annotator": "陳", "spans": [[70, 140]]}])
    assert project.items.get().comparisons.count() == 3
    assert depths == [outside] * 3
