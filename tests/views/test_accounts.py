from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotate.actions.people.accept_link import accept_link, find_link
from annotate.actions.people.change_members import change_role, remove_member
from annotate.actions.people.issue_links import (
    invite_first_admin,
    invite_member,
    issue_password_link,
    open_invitations,
)
from annotate.actions.people.rate_limits import (
    PASSWORDS_FOR_A_NAME_AND_ADDRESS,
    PASSWORDS_FROM_AN_ADDRESS,
)
from annotate.actions.projects.load_demonstration import load_demonstration
from annotate.actions.refusals import Refusal
from annotate.models import AccessLink, Attempt, Event, Project, User
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import member

NEW = "seven lanterns on the pier"
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def project(owner, colleague):
    return scenes.project("causal", owner, colleague)


def register(link, name="newcomer", password=NEW):
    return Client().post(link, {"username": name, "password1": password, "password2": password})


def signs_in(name, password, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    client.post(reverse("sign_in"), {"username": name, "password": password})
    return get_user(client).is_authenticated


def test_only_the_latest_first_admin_link_works_and_only_once(db):
    load_demonstration()
    earlier, latest = invite_first_admin(), invite_first_admin()
    assert register(earlier).status_code == 410
    assert register(latest, password="1234").status_code == 200
    assert register(latest).url == "/"
    assert register(latest, "second").status_code == 410
    admin = User.objects.get()
    assert admin.is_superuser
    assert admin.memberships.filter(role="admin").count() == 2
    assert invite_first_admin() is None


def test_an_invitation_is_shown_once_and_gives_its_role_once(project, owner):
    client = scenes.browser(owner)
    page = client.post(scenes.url("invite", project), {"role": "practitioner"}, follow=True)
    link = page.context["new_link"]["path"]
    assert link not in client.get(scenes.url("people", project)).text
    assert link.rsplit("/", 1)[1] not in str(AccessLink.objects.values())

    assert client.post(link).context["is_member"]
    assert register(link, "Colleague").status_code == 200
    assert register(link).url == project.get_absolute_url()
    assert register(link, "second").status_code == 410
    joined = project.memberships.get(user__username="newcomer")
    assert (joined.role, joined.user.is_superuser) == ("practitioner", False)


def test_someone_with_an_account_joins_as_they_are(project, owner, outsider):
    scenes.browser(outsider).post(invite_member(member(project, owner), "annotator"))
    assert member(project, outsider).role == "annotator"


def test_a_link_dies_with_time_or_with_its_issuer_s_role(project, owner):
    old = invite_member(member(project, owner), "annotator")
    AccessLink.objects.update(expires_at=timezone.now())
    assert register(old).status_code == 410
    orphaned = invite_member(member(project, owner), "admin")
    project.memberships.update(role="annotator")
    assert register(orphaned).status_code == 410


def test_invitations_are_listed_until_used_or_withdrawn(project, owner):
    pages, token = scenes.browser(owner), script(owner)
    listing = api("invitations", project.pk)
    used, by_page, by_api = (
        token.post(listing, {"role": "admin"}, "application/json").json() for _ in range(3)
    )
    register(used["link"])
    rows = token.get(listing).json()["results"]
    assert rows == [{k: v for k, v in one.items() if k != "link"} for one in (by_api, by_page)]
    assert (rows[0]["role"], rows[0]["issued_by"]) == ("admin", "owner")
    withdraw = scenes.url("withdraw_invitation", project, by_page["id"])
    assert withdraw in pages.get(scenes.url("people", project)).text

    other = scenes.project("gist", owner)
    assert token.delete(api("invitation", other.pk, by_api["id"])).status_code == 404
    assert token.delete(api("invitation", project.pk, used["id"])).status_code == 400
    assert token.delete(api("invitation", project.pk, by_api["id"])).status_code == 204
    assert withdraw not in pages.post(withdraw, follow=True).text
    assert [register(one["link"], "late").status_code for one in (by_page, by_api)] == [410, 410]
    assert str(project.events.latest("pk")) == "Withdrew an invitation by owner for the role admin."


@pytest.mark.parametrize("way", ["demoted", "removed"])
@pytest.mark.parametrize("is_site_admin", [False, True])
def test_links_stay_dead_when_their_issuer_returns(project, owner, colleague, way, is_site_admin):
    admin, deputy = member(project, owner), scenes.person("deputy", is_superuser=is_site_admin)
    issuer = project.memberships.create(user=deputy, role="admin")
    links = invite_member(issuer, "admin"), issue_password_link(deputy, colleague)
    if way == "demoted":
        change_role(admin, issuer, "annotator")
    else:
        remove_member(admin, issuer)
    assert [Client().get(link).status_code for link in links] == [410, 410]
    assert not open_invitations(admin)
    if way == "demoted":
        change_role(admin, issuer, "admin")
    else:
        scenes.browser(deputy).post(invite_member(admin, "admin"))
    assert member(project, deputy).is_admin
    assert [Client().get(link).status_code for link in links] == [410, 410]


def test_a_removed_site_admin_does_not_rejoin_by_loading_the_demonstration(owner):
    second = scenes.person("second", is_superuser=True)
    load_demonstration()
    for demo in Project.objects.all():
        remove_member(member(demo, owner), member(demo, second))
    page = scenes.browser(second).post(reverse("demo"), follow=True).text
    assert "loaded already" in page and "Load the demonstration" not in page
    assert not second.memberships.exists()


def test_a_password_link_dies_when_the_password_changes_but_not_at_a_sign_in(
    project, owner, colleague
):
    link = issue_password_link(owner, colleague)
    assert signs_in("colleague", scenes.PASSWORD) and Client().get(link).status_code == 200
    change = NEW_PASSWORD | {"old_password": scenes.PASSWORD}
    scenes.browser(colleague).post(reverse("password"), change)
    assert Client().get(link).status_code == 410

    link = issue_password_link(None, colleague)
    colleague.set_password("set from the server's shell")
    colleague.save()
    assert Client().get(link).status_code == 410


def test_a_reset_is_logged_and_ends_the_links_that_the_account_issued(project, owner):
    deputy = scenes.join(project, "deputy", "admin")
    way_back = invite_member(member(project, deputy), "admin")
    Client().post(issue_password_link(owner, deputy), NEW_PASSWORD)
    assert register(way_back).status_code == 410
    for log in (project.events, Event.objects.filter(project=None)):
        last = log.latest("pk")
        assert (last.user, str(last)) == (deputy, "Set a new password with a link from owner.")


def test_a_lost_race_for_a_link_or_a_username_is_a_refusal(project, owner):
    link = find_link(invite_member(member(project, owner), "annotator").rsplit("/", 1)[1])
    with pytest.raises(Refusal, match="taken this username"):
        accept_link(link, User(username="colleague"))
    accept_link(link, User(username="first"))
    with pytest.raises(Refusal, match="already been used"):
        accept_link(link, User(username="second"))


def test_a_reset_sets_a_new_password_and_ends_old_sessions(project, owner, colleague):
    old_session = scenes.browser(colleague)
    earlier, latest = (issue_password_link(owner, colleague) for _ in range(2))
    assert Client().post(earlier, NEW_PASSWORD).status_code == 410
    assert Client().post(latest, NEW_PASSWORD).status_code == 302
    assert signs_in("colleague", NEW)
    assert old_session.get("/").status_code == 302


def test_a_project_s_admin_resets_no_account_that_reaches_further(project, owner, colleague):
    client = scenes.browser(scenes.join(project, "deputy", "admin"))

    def reset(user):
        path = scenes.url("reset_password", project, member(project, user).pk)
        return client.post(path, follow=True)

    assert reset(owner).status_code == 403
    link = reset(colleague).context["new_link"]["path"]
    scenes.project("gist", owner, colleague)
    assert reset(colleague).status_code == 403
    assert Client().post(link, NEW_PASSWORD).status_code == 410


def test_the_operator_can_reset_anyone(owner):
    printed = StringIO()
    call_command("reset_link", "owner", stdout=printed)
    Client().post(printed.getvalue().strip(), NEW_PASSWORD)
    assert signs_in("owner", NEW)


def test_people_change_their_own_password_and_stay_signed_in(colleague):
    client = scenes.browser(colleague)
    client.post(reverse("password"), NEW_PASSWORD | {"old_password": scenes.PASSWORD})
    assert client.get("/").status_code == 200
    assert signs_in("colleague", NEW)


@pytest.mark.slow
def test_wrong_passwords_pause_sign_in_for_that_name_and_address(owner, colleague):
    for _ in range(PASSWORDS_FOR_A_NAME_AND_ADDRESS.most):
        signs_in("colleague", "")
        signs_in("colleague", "wrong")
    assert not signs_in("colleague", scenes.PASSWORD)
    assert signs_in("colleague", scenes.PASSWORD, address="127.0.0.2")
    assert signs_in("owner", scenes.PASSWORD)
    Attempt.objects.update(at=timezone.now() - timedelta(minutes=6))
    assert signs_in("colleague", scenes.PASSWORD)


@pytest.mark.slow
def test_trying_many_names_pauses_the_address_and_right_passwords_do_not_count(owner):
    for number in range(PASSWORDS_FROM_AN_ADDRESS.most - 1):
        signs_in(f"guess{number}", "wrong")
    assert signs_in("owner", scenes.PASSWORD) and signs_in("owner", scenes.PASSWORD)
    signs_in("one more", "wrong")
    assert not signs_in("owner", scenes.PASSWORD)
