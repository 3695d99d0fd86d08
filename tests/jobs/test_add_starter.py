import pytest
from django.core.exceptions import PermissionDenied

from annotate.actions.refusals import Refusal
from annotate.actions.versions.accept_starter import accept_starter
from annotate.actions.versions.promote_version import (
    discard_version,
    promote_version,
    roll_back_version,
)
from models_app.stored import delete
from models_app.version_files import is_usable
from tests.api.conftest import api, script
from tests.support import scenes

pytestmark = pytest.mark.slow

OFFER = "This release has a new starter."


def age_starter(project):
    project.lineage.versions.update(fingerprint="earlier")


def overview(project, user):
    return scenes.browser(user).get(scenes.url("project", project)).text


def test_it_is_offered_once_and_only_to_admins_of_older_projects(gists, owner, colleague):
    admin = scenes.member(gists, owner)
    assert OFFER not in overview(gists, owner)
    with pytest.raises(Refusal):
        accept_starter(admin)
    age_starter(gists)
    assert OFFER in overview(gists, owner)
    assert OFFER not in overview(gists, colleague)
    with pytest.raises(PermissionDenied):
        accept_starter(scenes.member(gists, colleague))

    client, path = script(owner), api("new_starter", gists.pk)
    assert client.get(path).json() == {"offered": True}
    assert client.post(path).json()["id"] == accept_starter(admin).pk
    scenes.work()
    assert client.get(path).json() == {"offered": False}
    assert gists.lineage.versions.count() == 2


def test_with_no_labels_it_waits_for_an_admin_and_trainings_follow_their_choice(gists, owner):
    age_starter(gists)
    admin, lineage = scenes.member(gists, owner), gists.lineage
    scenes.browser(owner).post(scenes.url("accept_starter", gists))
    scenes.work()
    new = lineage.versions.get(number=1)
    assert (lineage.active.number, lineage.starter.number) == (0, 0)
    with pytest.raises(Refusal):
        discard_version(admin, new)

    promote_version(admin, new)
    assert lineage.starter == new
    delete(new.stored_as)
    assert is_usable(new)
    assert lineage.starter.number == 1
    roll_back_version(admin, new)
    assert lineage.starter.number == 0


def test_it_goes_live_if_it_is_no_worse_and_later_versions_build_on_it(gists, owner):
    scenes.add(gists, scenes.judgments(24, start=10, official=True))
    scenes.adjust(gists, retrain_after=1000)
    age_starter(gists)
    job = accept_starter(scenes.member(gists, owner))
    scenes.work()
    assert "It went live, since it was no worse." in scenes.told(job)
    assert gists.lineage.starter.number == 1
    assert gists.lineage.versions.get(number=2).starter_number == 1
