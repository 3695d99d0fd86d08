"""A version whose files are lost or damaged is never taken for whole."""

import io
import shutil
import zipfile

import pytest

from annotate.actions.refusals import Refusal
from annotate.actions.versions.promote_version import (
    discard_version,
    promote_version,
    roll_back_version,
)
from annotate.actions.versions.request_training import retrain_now
from annotate.upkeep.backup import back_up
from models_app import version_files
from models_app.core.cards import STARTERS
from models_app.problems import Problem
from models_app.version_files import is_usable
from tests.support import scenes
from tests.support.scenes import member


def largest(folder):
    return max(folder.rglob("*.npz"), key=lambda path: path.stat().st_size)


def flip_a_bit(folder):
    content = bytearray((path := largest(folder)).read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "folder": shutil.rmtree,
    "file": lambda folder: largest(folder).unlink(),
    "end": lambda folder: (path := largest(folder)).write_bytes(path.read_bytes()[:-40]),
    "card": lambda folder: (folder / "model.json").write_text("{"),
    "bit": flip_a_bit,
}


def train(admin):
    job = retrain_now(admin)
    scenes.work()
    return scenes.told(job)


def teach(project, owner):
    scenes.adjust(project, labels_required=1)
    item = scenes.items(project)[0]
    scenes.answer(
        owner, item, scenes.sentences(item, 6) if project.kind == "gist" else "not_causal"
    )
    admin = member(project, owner)
    assert "is ready" in train(admin)
    scenes.put_newest_in_use(project)
    return admin, project.lineage.active


def as_released(version):
    """Release 0.1 kept no checksums."""
    del version.details["checksums"]
    version.save()


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("name", ["pairs", "gists"])
@pytest.mark.slow
def test_every_damage_is_refused_everywhere(
    transactional_db, request, owner, name, released, tmp_path
):
    project, client = request.getfixturevalue(name), scenes.browser(owner)
    admin, version = teach(project, owner)
    roll_back_version(admin, version)
    whole = shutil.copytree(folder := version.path, tmp_path / "whole")
    if released:
        as_released(version)
    for damage in DAMAGE.values():
        damage(folder)
        with pytest.raises(Refusal, match="missing or damaged"):
            promote_version(admin, version)
        page = client.get(scenes.url("download_model", project, version.pk), follow=True)
        assert "files of version 1 are missing or damaged" in page.text
        with pytest.raises(Problem, match=r"\(version 1 of Fictional .*with every label"):
            back_up(tmp_path / "b.zip")
        assert not (tmp_path / "b.zip").exists()
        shutil.copytree(whole, folder, dirs_exist_ok=True)
    back_up(tmp_path / "b.zip")
    promote_version(admin, version)
    version.refresh_from_db()
    assert version.details["checksums"].keys() == {path.name for path in whole.iterdir()}


@pytest.mark.slow
def test_retraining_rebuilds_a_deleted_or_damaged_version(pairs, owner):
    admin, first = teach(pairs, owner)
    roll_back_version(admin, first)
    shutil.rmtree(first.path)
    assert "Damaged" in scenes.browser(owner).get(scenes.url("models", pairs)).text
    discard_version(admin, first)
    assert "Version 2 is ready" in train(admin)
    promote_version(admin, second := pairs.lineage.versions.get(number=2))
    scenes.work()
    DAMAGE["end"](second.path)
    page = scenes.browser(owner).get(scenes.url("models", pairs)).text
    assert "can make no proposals" in page and "makes the proposals" not in page
    assert "version 2 are missing or damaged" in scenes.told(
        scenes.add(pairs, scenes.corpus(1, 50))
    )
    assert "It went live in that version's place" in train(admin)
    assert pairs.lineage.active.number == 3
    with pytest.raises(Refusal, match="missing or damaged"):
        roll_back_version(admin, pairs.lineage.active)


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("damage", ["folder", "end"])
def test_a_lost_starter_is_rebuilt_when_it_is_needed(owner, damage, released):
    project = scenes.project("causal", owner)
    folder = (starter := project.lineage.active).path
    if released:
        as_released(starter)
    DAMAGE[damage](folder)
    assert scenes.add(project, scenes.corpus(3)).status == "done"
    assert {item.proposed_by for item in scenes.items(project)} == {starter}
    download = scenes.browser(owner).get(scenes.url("download_model", project, starter.pk))
    with zipfile.ZipFile(io.BytesIO(download.getvalue())) as archive:
        assert archive.read("weights.npz") == (STARTERS / "causal/weights.npz").read_bytes()
    assert project.lineage.active.verdict == []


def test_a_starter_rebuilt_from_a_later_release_says_so_and_is_rebuilt_once(pairs, owner):
    pairs.lineage.versions.update(fingerprint="earlier")
    one, stale = pairs.lineage.active, pairs.lineage.active
    shutil.rmtree(one.path)
    assert is_usable(one) and is_usable(stale)
    assert one.folder == stale.folder and one.fingerprint == one.card.fingerprint
    page = scenes.browser(owner).get(scenes.url("models", pairs)).text
    assert version_files.OTHER_STARTER.split(",")[0] in page
