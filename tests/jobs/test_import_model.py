import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from django.core.files.base import ContentFile

from annotate.actions.files.upload_files import upload_model
from models_app import archives, bundles
from models_app.core.cards import STARTERS
from tests.support import scenes
from tests.support.scenes import member

STARTER = {path.name: path.read_bytes() for path in (STARTERS / "causal").iterdir()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def card_with(**changes):
    return STARTER | {"model.json": json.dumps(json.loads(STARTER["model.json"]) | changes)}


def upload(project, user, content):
    job = upload_model(member(project, user), ContentFile(content, "<b>model.zip"))
    scenes.work()
    return scenes.told(job)


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("causal", owner, colleague)
    made.memberships.update(role="admin")
    return made


@pytest.mark.parametrize("name", ["gists", "pairs"])
def test_a_download_uploads_waits_for_an_admin_and_then_proposes(request, name, owner):
    project, client = request.getfixturevalue(name), scenes.browser(owner)
    content = client.get(
        scenes.url("download_model", project, project.lineage.active.pk)
    ).getvalue()
    client.post(scenes.url("upload_model", project), {"file": ContentFile(content, "<b>m.zip")})
    scenes.work()
    page = client.get(scenes.url("models", project)).text
    assert "waits for an admin" in page and "&lt;b&gt;m.zip" in page
    assert "version 1 already" in upload(project, owner, content)
    client.post(scenes.url("promote", project, project.lineage.versions.get(number=1).pk))
    scenes.work()
    assert {item.proposed_by.number for item in scenes.items(project)} == {1}
    for page in ("models", "review"):
        assert client.get(scenes.url(page, project), follow=True).status_code == 200


def test_a_folder_zipped_whole_on_a_mac_is_a_model(project, owner):
    files = {f"私の model/{name}": content for name, content in STARTER.items()}
    litter = {"__MACOSX/._model": "", "私の model/.DS_Store": "", "私の model/": ""}
    assert "Version 1 is ready" in upload(project, owner, zipped(files | litter))


NEURAL = json.dumps({"kind": "frozen", "encoder": "/etc", "weight": 1})
REFUSED = {
    "empty": (b"", "is damaged"),
    "cut short": (zipped(STARTER)[:-100], "is damaged"),
    "headless": (zipped(STARTER)[100:], "is damaged"),
    "climbs": (zipped(STARTER | {"../out.json": "{}"}), "name is not allowed"),
    "absolute": (zipped(STARTER | {"/out.json": "{}"}), "name is not allowed"),
    "deep": (zipped(STARTER | {"a/" * 9 + "b.json": "{}"}), "name is not allowed"),
    "device": (zipped(STARTER | {"Aux.json": "{}"}), "name is not allowed"),
    "dotted": (zipped(STARTER | {"a./b.json": "{}"}), "name is not allowed"),
    "capitals": (zipped(STARTER | {"Model.json": "{}"}), "name is not allowed"),
    "long": (zipped(STARTER | {f"{'a' * 90}/" * 2 + "b.json": "{}"}), "name is not allowed"),
    "program": (zipped(STARTER | {"modeling.py": ""}), "no part of a model"),
    "bzip2": (zipped({"model.json": "{}"}, zipfile.ZIP_BZIP2), "not an ordinary ZIP"),
    "crowded": (zipped({f"{n}.json": "" for n in range(1001)}), "too large"),
    "no card": (zipped({"weights.npz": STARTER["weights.npz"]}), "must hold one model"),
    "no weights": (zipped({"model.json": STARTER["model.json"]}), "<b>model.zip/weights.npz"),
    "other kind": (zipped(card_with(kind="gist")), "holds a gist model"),
    "newer": (zipped(card_with(format=99)), "newer Riyu"),
    "odd seed": (zipped(card_with(seed=10**30)), "is damaged"),
    "odd scores": (zipped(card_with(scores={"auc": "<b>"})), "is damaged"),
    "nested": (zipped(STARTER | {"x.json": "[" * 100_000}), "is damaged"),
    "own encoder": (zipped(STARTER | {"neural.json": NEURAL}), "only a site admin"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_archive_is_refused_with_its_cause_and_leaves_nothing(
    project, colleague, settings, case
):
    content, cause = REFUSED[case]
    assert cause in upload(project, colleague, content)
    assert project.lineage.versions.count() == 1
    assert not list(settings.RIYU_HOME.glob("scratch/*"))


def test_a_pickle_is_never_opened(project, owner, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    with np.load(io.BytesIO(STARTER["weights.npz"])) as arrays:
        np.savez(file := io.BytesIO(), **dict.fromkeys(arrays, np.array([Trap()])))
    for content in (file.getvalue(), pickle.dumps(Trap())):
        assert "damaged" in upload(project, owner, zipped(STARTER | {"weights.npz": content}))
    assert not (tmp_path / "ran").exists()


def test_limits_count_what_is_inside_arrays_and_the_listing(project, owner, monkeypatch):
    monkeypatch.setattr(bundles, "MOST_BYTES", 5_000_000)
    bomb = zipped({"zeros.npy": bytes(6_000_000)})
    assert "too large" in upload(project, owner, zipped(STARTER | {"more.npz": bomb}))
    hidden = zipped({"__MACOSX/zeros": bytes(6_000_000)})
    assert "too large" in upload(project, owner, zipped(STARTER | {"more.npz": hidden}))
    monkeypatch.setattr(archives, "MOST_LISTING_BYTES", 50)
    assert "too many files" in upload(project, owner, zipped(STARTER))
