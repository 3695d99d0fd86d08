"""What people do in the browser, again and again."""

import json
import re
import shutil
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import expect

PASSWORD = "fictional-passphrase"
# The shell comes first: the full browser builds its own toolbars for every window, even unseen.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--no-pings"]
JOB_MILLISECONDS = 600_000
FAILURES = ("offline", "server error", "lost reply", "signed out")
KINDS = {"gist": "Gists of Taiwanese judgments", "causal": "Japanese causal pairs"}


@dataclass(frozen=True)
class Project:
    url: str

    @property
    def id(self):
        return int(re.search(r"/projects/(\d+)/", self.url)[1])


def installed_chromium() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def press_button(page, name):
    page.get_by_role("button", name=name).click()


def create_account(page, link, name):
    page.goto(link)
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    press_button(page, "Create the account")
    expect(page.locator(".account")).to_contain_text(name)


def sign_in(page, site_url, name):
    page.goto(f"{site_url}/sign-in")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    press_button(page, "Sign in")
    expect(page.locator(".account")).to_contain_text(name)


def create_project(page, site_url, name, kind, labels_required=1):
    page.goto(f"{site_url}/projects/new")
    page.fill("[name=name]", name)
    page.get_by_label(KINDS[kind]).check()
    page.fill("[name=labels_required]", str(labels_required))
    press_button(page, "Create the project")
    expect(page.locator("h1")).to_have_text(name)
    return Project(page.url)


def configure(page, project, **settings):
    page.goto(f"{project.url}settings")
    for name, value in settings.items():
        field = page.locator(f"[name={name}]")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.first.get_attribute("type") == "radio":
            page.check(f"[name={name}][value={value}]")
        else:
            field.fill(str(value))
    press_button(page, "Save")
    expect(page.locator(".notice.success")).to_be_visible()


def invitation(page, project, role="annotator"):
    page.goto(f"{project.url}people")
    page.get_by_label("Role of the person to invite").select_option(role)
    press_button(page, "Make an invitation link")
    expect(page.locator("#new-link")).to_have_value(re.compile("/link/"))
    return page.input_value("#new-link")


def join(admin, page, project, role="annotator"):
    page.goto(invitation(admin, project, role))
    press_button(page, "Join as")
    page.wait_for_url(project.url)


def json_lines_file(rows):
    content = "".join(json.dumps(row) + "\n" for row in rows)
    return {"name": "fiction.jsonl", "mimeType": "text/plain", "buffer": content.encode()}


def add_texts(page, project, files=(), text=""):
    page.goto(f"{project.url}add")
    page.set_input_files("[name=files]", list(files))
    page.fill("[name=text]", text)
    press_button(page, "Import")
    page.wait_for_url(project.url)
    wait_for_jobs(page)


def wait_for_jobs(page):
    expect(page.locator("#live:not(:has(> [hx-get]))")).to_be_attached(timeout=JOB_MILLISECONDS)


def retrain(page, project):
    page.goto(f"{project.url}models")
    with page.expect_navigation():
        press_button(page, "Retrain now")
    wait_for_jobs(page)


def answer_cards(page, keys):
    """Press a key on each card once it has been seen. A callable picks the key by the cause."""
    for key in keys:
        page.wait_for_selector("#card[data-seen]:not([hidden])")
        page.keyboard.press(key(page.inner_text("#cause")) if callable(key) else key)
    expect(page.locator("#saving")).to_be_hidden()


@contextmanager
def failing_saves(page, site_url, how):
    """Decisions fail within the block. The cause has been mended by its end."""
    decisions = re.compile(r"/review/\d+$")
    if how == "offline":
        page.context.set_offline(True)
    elif how == "signed out":
        page.context.clear_cookies(name="sessionid")
    elif how == "server error":
        page.route(decisions, lambda route: route.fulfill(status=500))
    else:
        page.route(decisions, lambda route: (route.fetch(), route.abort()))
    yield
    expect(page.locator("#unsaved")).to_be_visible()
    page.unroute(decisions)
    page.context.set_offline(False)
    if how == "signed out":
        sign_in(other_tab := page.context.new_page(), site_url, "owner")
        other_tab.close()


def write_comment(page, text):
    page.fill("#comment", text)
    page.keyboard.press("Enter")


def wait_until_seen(page):
    """A page that a decision has loaded ignores decisions at first."""
    page.wait_for_selector("body:not([data-unseen])")


def press_and_go(page, key):
    wait_until_seen(page)
    with page.expect_navigation():
        page.keyboard.press(key)
    page.wait_for_load_state()


def drag_over(page, first, last, within="judgment"):
    """Drag from the start of the text `first` to the end of the text `last`."""
    start, end = page.evaluate(
        """([first, last, within]) => {
            const edge = (words, atEnd) => {
                const walker = document.createTreeWalker(document.getElementById(within), 4);
                while (!walker.nextNode().data.includes(words));
                const at = walker.currentNode.data.indexOf(words);
                const range = new Range();
                range.setStart(walker.currentNode, at);
                range.setEnd(walker.currentNode, at + words.length);
                if (!atEnd) walker.currentNode.parentNode.scrollIntoView({block: "center"});
                const box = [...range.getClientRects()].at(atEnd ? -1 : 0);
                return [atEnd ? box.right - 2 : box.left + 2, box.top + box.height / 2];
            };
            return [edge(first, false), edge(last, true)];
        }""",
        [first, last, within],
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
