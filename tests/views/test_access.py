"""Who may do what, for every route of the site."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from annotate.actions.people.issue_links import invite_member
from annotate.models import AccessLink, Project
from annotate.tasks.gist.erase_judgment import erase_judgment
from models_app.causal import evaluation
from models_app.causal.model import starter
from models_app.causal.pairs import Labelled, Pair
from tests.support import scenes
from tests.views.routes import EVERY_ROUTE, IN_A_PROJECT, paths

# Each may do all that those before may do. The outsider is the admin of another project.
PEOPLE = ["anonymous", "outsider", "annotator", "practitioner", "admin"]
LEAST_ALLOWED = {
    "anonymous": "healthz catalog sign_in link set_language",
    "outsider": "home sign_out password account revoke_token",
    "annotator": (
        "project review refresh revisit skipped decision check_wording judgments judgment "
        "mark_no_gist undo_no_gist "
        "disputes item archive sign_off_gist preview_sign_off revise_gist "
        "discuss causes causes_csv causes_jsonl trial "
        "question link_pairs links_csv links_graphml label_search label_link show_outcomes"
    ),
    "practitioner": (
        "add columns exports export_digest download_export correct_judgment "
        "digest_issues digest_issue change_digest_issue"
    ),
    "admin": (
        "settings cancel_job assign_chosen erase erasure log settle reopen evaluations "
        "undo_import lift_erasure withdraw_invitation check_settlement change_labellers cancel_set "
        "agreement report cell figures_csv labels_csv export_labels "
        "models training retrain upload_model download_model promote roll_back pin unpin discard "
        "accept_starter withdrawn preview_withdrawn erase_withdrawn "
        "sign_off sign_gist send_gist_back withdraw_signature "
        "new_run run run_round continue_run stop_run export_results event file_events "
        "people invite assign hand_over change_role reset_password remove"
    ),
    "site admin": "new_project demo remove_demo status site_log",
}
TABLE = {name: who for who, names in LEAST_ALLOWED.items() for name in names.split()}
GIST_ONLY = {"judgment", "erase", "erasure", "lift_erasure", "export_digest", "download_export"}
GIST_ONLY |= {
    *("archive", "correct_judgment", "digest_issues", "digest_issue", "change_digest_issue"),
    *("sign_off", "sign_off_gist", "preview_sign_off", "sign_gist", "send_gist_back"),
    *("revise_gist", "withdraw_signature", "withdrawn", "preview_withdrawn", "erase_withdrawn"),
}


def furnish(project, owner, user):
    """Something for each parameter of a route to name. `user` is party to a dispute."""
    item, other, *_ = scenes.items(project)
    yes, no = (
        (scenes.sentences(item, 3), []) if project.kind == "gist" else ("causal", "not_causal")
    )
    scenes.answer(owner, item, no)
    review = scenes.answer(user, item, yes)
    labels = [Labelled(Pair("雨が降った", "ため", "道が混んだ"), one) for one in (True, False)]
    verdicts = starter().classifier.verdicts([one.pair for one in labels])
    run = project.runs.create(
        number=1,
        seed=0,
        review_size=0,
        started_by=owner,
        rounds=[{"round": 0, "validation": evaluation.measure_verdicts(verdicts, labels)}],
        examples=[{"validation": evaluation.sample_outcomes(verdicts, labels)}],
    )
    erased = project.kind == "gist" and erase_judgment(
        scenes.member(project, owner), other.judgment
    )
    invite_member(scenes.member(project, owner), "annotator")
    drawn = project.evaluations.create(number=1, seed=1, size=1, labels_required=2, drawn_by=owner)
    return {
        "link_id": [AccessLink.objects.latest("pk").pk],
        "issue_id": [project.digest_issues.create(title="彙編", month="2024-01-01").pk],
        "set_id": [drawn.pk],
        "item_id": [item.pk],
        "review_id": [review.pk],
        "job_id": [project.lineage.jobs.first().pk],
        "run_id": [run.pk],
        "event_id": [event.pk for event in project.clause_events.all()[:1]],
        "member_id": [scenes.member(project, user).pk],
        "version_id": [project.lineage.active.pk],
        "erasure_id": [erased.pk] if erased else [],
    }


@pytest.fixture
def places(gists, pairs, owner, colleague):
    """A path for each route, at which there is something to find."""
    keys = {project: furnish(project, owner, colleague) for project in (gists, pairs)}
    found = {"link": invite_member(scenes.member(gists, owner), "annotator")}
    found["revoke_token"] = reverse("revoke_token", args=[colleague.tokens.create(name="n").pk])
    asked = {"export": "absent", "name": "digest.docx", "format": "docx"}
    own = gists.lineage.jobs.create(task="export", started_by=colleague, arguments=asked)
    found["download_export"] = scenes.url("download_export", gists, own.pk)
    for name in TABLE.keys() - found.keys():
        project = gists if name in GIST_ONLY else pairs
        inside = name in IN_A_PROJECT
        [found[name]] = paths(name, project.pk, **keys[project]) if inside else [reverse(name)]
    return found


def outcomes(user, path):
    """How the path answers whichever of GET and POST it takes. Nothing that it does is kept."""
    found = set()
    for method in ("get", "post"):
        with transaction.atomic():
            response = getattr(scenes.browser(user) if user else Client(), method)(path)
            transaction.set_rollback(True)
        if response.get("Location", "").startswith("/sign-in?next="):
            found.add("sign in")
        elif response.status_code != 405:
            found.add("allowed" if response.status_code in (200, 302) else response.status_code)
    return found


def test_the_table_has_every_route_once():
    assert sorted(str(route.name) for route in EVERY_ROUTE) == sorted(TABLE)


@pytest.mark.parametrize("who", [*PEOPLE, "site admin"])
@pytest.mark.slow
def test_each_person_reaches_their_routes_and_no_others(places, colleague, who):
    is_member = who in ("annotator", "practitioner", "admin")
    if is_member:
        colleague.memberships.update(role=who)
    else:
        colleague.memberships.all().delete()
        own = scenes.project("gist", scenes.person("other", is_superuser=True))
        own.memberships.create(user=colleague, role="admin")
    colleague.is_superuser = who == "site admin"
    colleague.save()
    ranks = ["anonymous", "outsider", who] if colleague.is_superuser else PEOPLE
    may = ranks[: ranks.index(who) + 1]

    def expected(name):
        if TABLE[name] in may:
            return "allowed"
        if who == "anonymous":
            return "sign in"
        # To anyone outside it, a site admin too, a project does not exist.
        return 404 if name in IN_A_PROJECT and not is_member else 403

    user = None if who == "anonymous" else colleague
    found = {name: outcomes(user, path) for name, path in places.items()}
    assert found == {name: {expected(name)} for name in TABLE}


@pytest.mark.slow
def test_scripts_and_fragments_that_are_signed_out_get_no_sign_in_page(places):
    client = Client()
    for name, path in places.items():
        if TABLE[name] != "anonymous":
            response = client.post(path, {}, "application/json")
            assert (response.status_code, response.json()["error"]) == (401, "You are signed out.")
            assert client.get(path, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


@pytest.mark.slow
def test_keys_from_another_project_or_beyond_any_find_nothing(gists, pairs, owner, colleague):
    keys = {name: [*some, 10**18 - 1] for name, some in furnish(gists, owner, colleague).items()}
    for name, route in IN_A_PROJECT.items():
        for path in paths(name, pairs.pk, **keys) if route.pattern.converters else ():
            assert outcomes(owner, path) == {404}, path
    assert outcomes(owner, f"{scenes.url('judgments', pairs)}/{10**30}") == {404}


def test_a_site_admin_s_own_pages_name_no_project_of_others(gists, outsider):
    scenes.add(gists, [{"text": ""}])
    outsider.is_superuser = True
    outsider.save()
    client = scenes.browser(outsider)
    pages = [client.get(reverse(name)).text for name in ("home", "status", "site_log")]
    assert "a project that you are not in" in pages[1]
    assert not [page for page in pages if Project.objects.get().name in page or "imported" in page]


@pytest.mark.slow
def test_a_post_from_another_site_is_refused_and_no_page_runs_foreign_code(places, owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    for path in places.values():
        assert client.post(path).status_code == 403, path
        policy = client.get(path)["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy


def test_a_stranger_s_large_request_is_not_read(db):
    response = Client().post(reverse("sign_in"), {"username": "x" * 100_000})
    assert response.status_code == 413
