"""The Models page says where each version stands now."""

from django.core.files.base import ContentFile

from annotate.actions.promote import discard, pin, promote, roll_back
from annotate.actions.retrain import retrain
from annotate.actions.upload import upload_model
from tests import scenes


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
    promote(admin, uploaded := pairs.lineage.versions.get(number=1))
    assert "waits for" not in (page := page_of(admin)) and "An admin put it in use." in page
    roll_back(admin, uploaded)
    assert "waits for" not in (page := page_of(admin)) and "It is no longer in use." in page


def test_nothing_is_called_pinned_or_the_newest_once_it_is_not(pairs, owner):
    scenes.adjust(pairs, labels_required=1)
    pin(admin := scenes.member(pairs, owner), starter := pairs.lineage.active, True)
    for item in scenes.items(pairs)[:2]:
        scenes.answer(owner, item, "not_causal")
        retrain(admin)
        assert "is the newest" in page_of(admin)
    pin(admin, starter, False)
    discard(admin, pairs.lineage.versions.get(number=2))
    assert "is pinned" not in (page := page_of(admin)) and "is the newest" not in page
