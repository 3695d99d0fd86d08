"""Every route refuses those who have no business there."""

import pytest
from django.test import Client
from django.urls import reverse

from annotate.models import Decision
from tests import scenes
from tests.views.routes import CAUSAL_ONLY, ELSEWHERE, IN_A_PROJECT, paths

# Any route not named here must be for admins alone.
FOR_MEMBERS = {
    *("project", "review", "refresh", "revisit", "decision", "check_wording"),
    *("judgments", "judgment", "disputes", "item", "discuss"),
}
FOR_PRACTITIONERS = FOR_MEMBERS | {"add"}
PUBLIC = {"sign_in", "link"}


@pytest.fixture
def keys(gists, owner, colleague):
    item = scenes.items(gists)[0]
    scenes.answer(owner, item, [])
    review = scenes.answer(colleague, item, scenes.sentences(item, 3))
    return {
        "item_id": [item.pk],
        "review_id": [review.pk],
        "job_id": [gists.lineage.jobs.get().pk],
        "run_id": [gists.runs.create(number=1, seed=0, review_size=0, started_by=owner).pk],
        "member_id": [scenes.member(gists, colleague).pk],
    }


def statuses(client, project_id, keys):
    """By route, how it answers whichever of GET and POST it takes."""
    return {
        name: {
            ask(path).status_code
            for path in paths(name, project_id, **keys)
            for ask in (client.get, client.post)
        }
        - {405}
        for name in IN_A_PROJECT
    }


def test_signed_out_people_are_sent_to_sign_in_and_scripts_are_told(gists, keys):
    everywhere = [path for name in IN_A_PROJECT for path in paths(name, gists.pk, **keys)]
    client = Client()
    for path in everywhere + [reverse(name) for name in ELSEWHERE - PUBLIC]:
        assert client.get(path).url.startswith("/sign-in?next="), path
        assert client.post(path).url == "/sign-in?next=/", path
        response = client.post(path, {}, "application/json")
        assert (response.status_code, response.json()) == (401, {"error": "You are signed out."})
        assert client.get(path, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


@pytest.mark.parametrize("is_site_admin", [False, True])
def test_to_an_outsider_the_project_does_not_exist(gists, keys, outsider, is_site_admin):
    outsider.is_superuser = is_site_admin
    outsider.save()
    client = scenes.browser(outsider)
    assert statuses(client, gists.pk, keys) == {name: {404} for name in IN_A_PROJECT}
    assert gists.name not in client.get("/").text


def test_keys_from_another_project_or_beyond_any_find_nothing(pairs, keys, owner):
    client = scenes.browser(owner)
    keys = {name: [*values, 10**18 - 1] for name, values in keys.items()}
    found = statuses(client, pairs.pk, keys)
    keyed = [name for name, route in IN_A_PROJECT.items() if route.pattern.converters]
    assert {name: found[name] for name in keyed} == {name: {404} for name in keyed}
    assert client.get(f"{scenes.url('judgments', pairs)}/{10**30}").status_code == 404


@pytest.mark.parametrize(
    ("role", "allowed"), [("annotator", FOR_MEMBERS), ("practitioner", FOR_PRACTITIONERS)]
)
def test_each_role_reaches_its_own_routes_and_no_others(gists, keys, colleague, role, allowed):
    gists.memberships.filter(user=colleague).update(role=role)
    found = statuses(scenes.browser(colleague), gists.pk, keys)
    assert {name for name in found if found[name] == {404}} == CAUSAL_ONLY - {"new_run"}
    assert {name for name in found if found[name] - {403, 404}} == allowed
    assert all(found[name] <= {200, 302} for name in allowed)
    assert Decision.objects.count() == 2


def test_only_a_site_admin_creates_projects(colleague):
    client = scenes.browser(colleague)
    assert [client.post(reverse(name)).status_code for name in ("new_project", "demo")] == [403] * 2


def test_a_post_from_another_site_is_refused(gists, keys, owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    for name in IN_A_PROJECT:
        assert {client.post(path).status_code for path in paths(name, gists.pk, **keys)} == {403}
