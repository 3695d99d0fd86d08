from pathlib import Path

from django.db import connection

from annotate.actions.erase import erase
from annotate.models import Decision, Document
from tests import scenes
from tests.scenes import answer, member


def test_erasing_removes_every_text_and_decision_from_the_disk(
    transactional_db, gists, owner, colleague
):
    [row] = scenes.judgments(1, start=50)
    row["text"] = row["text"].replace("貨物", "應予遺忘之物")
    scenes.add(gists, [row])
    item = scenes.items(gists)[-1]
    answer(owner, item, scenes.sentences(item, 3), comment="應予遺忘之語")
    answer(colleague, item, [])
    scenes.rule(owner, item, [])
    scenes.add(gists, [row | {"text": row["text"].replace("取走", "搬走")}])

    erase(member(gists, owner), scenes.items(gists)[-1].judgment)

    assert (Document.objects.count(), Decision.objects.count()) == (3, 0)
    database = Path(connection.settings_dict["NAME"])
    stored = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    assert "貨物".encode() in stored
    assert "應予遺忘".encode() not in stored


def test_erasing_the_last_unsettled_judgment_of_a_set_freezes_it(gists, owner, colleague):
    evaluation = scenes.draw(gists, owner, colleague)
    kept, withdrawn = scenes.drawn(evaluation)
    for user in (owner, colleague):
        answer(user, kept, scenes.sentences(kept, 3))
    erase(member(gists, owner), withdrawn.judgment)
    scenes.work()
    assert evaluation.scores.count() == 2
