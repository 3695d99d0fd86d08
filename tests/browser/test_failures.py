"""What a page says when a request fails, and whose clock it shows."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser import steps
from tests.support import scenes

FAILURES = {
    "cannot be reached": lambda route: route.abort(),
    "reported an error": lambda route: route.fulfill(status=500, body="<h1>Oh</h1>"),
    "may no longer see": lambda route: route.fulfill(status=404, body="<h1>Oh</h1>"),
    "<b>Not now": lambda route: route.fulfill(
        status=400, content_type="text/plain", body="<b>Not now"
    ),
    "server reported": lambda route: route.fulfill(content_type="text/html", body="A proxy's page"),
}


def test_a_failed_search_says_why_and_shows_no_old_results(owner, make):
    project = make("gist", scenes.judgments(2))
    owner.goto(f"{project.url}judgments")
    searches, notice = re.compile(r"judgments\?"), owner.get_by_role("alert")
    for reason, fail in FAILURES.items():
        owner.route(searches, fail)
        owner.fill("[name=words]", "9001")
        expect(notice).to_contain_text(reason)
        expect(owner.locator("#matches")).to_be_hidden()
        owner.unroute(searches)
        steps.press_button(owner, "Try again")
        expect(owner.locator("#matches .entries li:visible")).to_have_count(1)
        expect(notice).to_have_count(0)
        owner.fill("[name=words]", "")
        expect(owner.locator("#matches .entries li:visible")).to_have_count(2)
    owner.fill("[name=since]", "13/45")
    expect(owner.locator("#matches")).to_contain_text("From date")
    expect(owner.locator("#matches .entries li")).to_have_count(0)


def test_a_page_that_cannot_refresh_says_so_until_it_can(owner, site):
    owner.goto(f"{site.url}/status")
    owner.context.set_offline(True)
    expect(owner.get_by_role("alert")).to_contain_text("out of date")
    owner.context.set_offline(False)
    expect(owner.get_by_role("alert")).to_have_count(0)


def test_a_paste_too_long_to_send_stays_on_the_page(owner, site):
    project = steps.create_project(owner, site.url, "Pasted", "gist")
    owner.goto(f"{project.url}add")
    # Hidden, since a browser takes long to lay out so much text.
    fill = "field => { field.hidden = true; field.value = '判'.repeat(6_700_000) }"
    owner.locator("[name=text]").evaluate(fill)
    steps.press_button(owner, "Import")
    expect(owner.get_by_role("alert")).to_contain_text("too long to send")
    assert owner.locator("[name=text]").evaluate("field => field.value.length") == 6_700_000


def test_the_first_page_names_its_zone_and_the_next_is_in_the_readers(visit, site):
    page = visit("owner", timezone_id="Asia/Kathmandu")
    project = steps.create_project(page, site.url, "Far away", "causal")
    page.context.clear_cookies(name="time_zone")
    page.goto(f"{project.url}models")
    time = r"\d{4}-\d\d-\d\d \d\d:\d\d"
    [first] = re.findall(rf"({time}) \(UTC\+08:00\)", page.inner_text("#versions"))
    page.reload()
    made = datetime.fromisoformat(f"{first}+08:00").astimezone(ZoneInfo("Asia/Kathmandu"))
    assert f"{made:%Y-%m-%d %H:%M}\n" in page.inner_text("#versions")
