"""Every page is accessible, fits a phone, and is wholly in the reader's language."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import steps
from tests.formats.documents import printed, word, zipped
from tests.formats.samples import delimited
from tests.support import scenes
from tests.views.routes import EVERY_ROUTE

# These only take a form, or give a file.
NO_PAGE = """healthz catalog set_language sign_out demo revoke_token cancel_job refresh revisit
decision check_wording assign_chosen erase settle reopen discuss figures_csv labels_csv retrain
accept_starter change_digest_issue export_results mark_no_gist undo_no_gist
preview_sign_off revise_gist send_gist_back sign_gist withdraw_signature
download_model promote roll_back pin unpin discard continue_run stop_run causes_csv causes_jsonl
links_csv links_graphml label_search label_link show_outcomes file_events
invite assign hand_over change_role reset_password remove export_labels download_export
lift_erasure withdraw_invitation check_settlement change_labellers cancel_set erase_withdrawn"""
# Only a site with the demonstration has it, so the test that loads that opens it.
OPENED_ELSEWHERE = {"remove_demo"}
OTHER_WINDOW = {
    "locale": "zh-TW",
    "color_scheme": "dark",
    "viewport": {"width": 375, "height": 700},
}
# The second row names no court, so its judgment is only perhaps withdrawn.
LISTED = [
    ["法院", "案號", "裁判日期"],
    ["最高法院", "114年度虛構字第1號", "2025-03-06"],
    ["", "114年度虛構字第2號", ""],
]
WITHDRAWN = {"name": "a.csv", "mimeType": "text/csv", "buffer": delimited(LISTED).encode()}
ENGLISH = re.compile(r"\b[A-Za-z][a-z]+ [a-z]{2,} [a-z]{2,}\b")


def faults_of(page):
    found = Axe().run(page).response["violations"]
    faults = [
        (one["id"], [node["target"] for node in one["nodes"][:3]])
        for one in found
        if one["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("wider than the window")
    return faults


def disputed(rows, first, second):
    """Two people who differ on the first row and agree on the next two."""
    marks = [(first, second), (first, first), (second, second)]
    return rows + [
        row | {"annotator": name} | mark
        for row, both in zip(rows, marks, strict=False)
        for name, mark in zip("甲乙", both, strict=True)
    ]


def pages_of(page, site, gists, pairs):
    """Opens each in turn, and gives its route's name."""

    def go(address, name):
        page.goto(address)
        return name

    def follow(selector, name):
        # On a phone some links are folded away, so the click does not wait for them to show.
        with page.expect_navigation():
            page.locator(selector).first.evaluate("element => element.click()")
        return name

    outside = {"": "home", "sign-in": "sign_in", "log": "site_log", "projects/new": "new_project"}
    for path in [*outside, "account", "password", "status"]:
        yield go(f"{site.url}/{path}", outside.get(path, path))
    for project in (pairs, gists):
        yield go(f"{project.url}disputes", "disputes")
        yield follow(".answers a", "item")
        for path in ("review", "agreement", "models", "exports"):
            yield go(project.url + path, path)
        yield go(f"{project.url}models/training", "training")
    page.goto(f"{gists.url}exports")
    yield follow("[name=printable]", "export_digest")
    yield go(f"{gists.url}judgments?words=上訴", "judgments")
    yield follow(".entries a >> nth=1", "judgment")
    yield follow("a[href$=details]", "correct_judgment")
    yield go(f"{gists.url}archive", "archive")
    yield go(f"{gists.url}withdrawn", "withdrawn")
    page.set_input_files("[name=file]", WITHDRAWN)
    yield follow("main form button.primary", "preview_withdrawn")
    page.wait_for_selector("#unsure")
    assert [page.locator(f"#{kind} li").count() for kind in ("erased", "unsure")] == [1, 1]
    yield go(f"{gists.url}digest", "digest_issues")
    yield follow(".issue-fields button", "digest_issue")
    page.goto(f"{gists.url}settings")
    page.check("[name=sign_off]")
    follow("main form button.primary", "settings")
    yield go(f"{gists.url}sign-off", "sign_off")
    yield follow(".entries a", "sign_off_gist")
    # With sign-off on, the next window would find no signed gist to print.
    page.goto(f"{gists.url}settings")
    page.uncheck("[name=sign_off]")
    follow("main form button.primary", "settings")
    yield go(f"{gists.url}log", "log")
    yield follow("td a[href*=erasures]", "erasure")
    page.goto(f"{gists.url}log?kind=import")
    yield follow("#imports a", "undo_import")
    inside = {
        **{"": "project", "agreement/report": "report", "agreement/items": "cell"},
        **{"evaluation": "evaluations", "models/upload": "upload_model", "causes/try": "trial"},
        **{"add/columns": "columns", "models/bootstrap": "new_run", "review/skipped": "skipped"},
    }
    for path in [*inside, "add", "settings", "people", "causes"]:
        yield go(pairs.url + path, inside.get(path, path))
    page.goto(f"{pairs.url}causes/ask")
    yield follow(".ranked th a", "question")
    yield follow(".ranked td a", "link_pairs")
    page.go_back()
    yield follow("a[href*=events]", "event")
    page.goto(f"{pairs.url}models")
    yield follow("a[href*=runs]", "run")
    yield follow("a[href*=round]", "run_round")
    yield go(f"{site.url}/link/none", "link")


def test_no_page_has_a_serious_fault_or_is_left_in_english(owner, visit, make, site):
    texts = scenes.sample_judgments()
    spans = ({"label": "gist", "spans": [[300, end]]} for end in (500, 700))
    gists = make("gist", disputed(texts, *spans))
    labels = {"label": "causal"}, {"label": "not_causal"}
    pairs = make("causal", disputed(scenes.corpus(330), *labels))
    owner.goto(f"{pairs.url}models/bootstrap")
    steps.press_button(owner, "Start")
    steps.wait_for_jobs(owner)
    owner.goto(f"{gists.url}judgments")
    owner.locator(".entries a").last.click()
    owner.once("dialog", lambda dialog: dialog.accept())
    steps.press_button(owner, "Erase")
    owner.goto(f"{pairs.url}add")
    table = {"name": "a.csv", "mimeType": "text/csv", "buffer": "甲,乙\n雨,傘\n".encode()}
    owner.set_input_files("[name=files]", table)
    steps.press_button(owner, "Import")
    expect(owner.locator("#preview")).to_contain_text("傘")

    faults, seen = {}, set()
    for page in (owner, visit("owner", **OTHER_WINDOW)):
        for name in pages_of(page, site, gists, pairs):
            seen.add(name)
            english = ENGLISH.findall(page.locator("body").text_content()) * (page is not owner)
            if found := faults_of(page) + english:
                faults[page.url, page is owner] = found
    assert not faults
    assert seen | OPENED_ELSEWHERE | set(NO_PAGE.split()) == {route.name for route in EVERY_ROUTE}


def test_the_api_can_be_browsed_with_no_network(owner, site):
    asked = []
    owner.on("request", lambda request: asked.append(request.url))
    owner.goto(f"{site.url}/api/v1/docs/")
    expect(owner.get_by_text("suggest-gist").first).to_be_visible()
    assert all(url.startswith((site.url, "data:")) for url in asked) and not faults_of(owner)


def test_documents_go_in_and_a_digest_comes_out(owner, make):
    project = make("gist", scenes.judgments(1))
    first, second, third = (row["text"] for row in scenes.judgments(3, 1))
    files = {
        "a.zip": zipped({"判決.pdf": printed(first), "判決.docx": word(second)}),
        "b.csv": delimited([["序", "內文"], [1, third]]).encode("cp950"),
    }
    owner.goto(f"{project.url}add")
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    owner.set_input_files("[name=files]", chosen)
    steps.press_button(owner, "Import")
    owner.get_by_label("Full text").select_option("內文")
    steps.press_button(owner, "Import")
    expect(owner.locator(".job").first).to_contain_text("Judgments added: 3.")
    owner.goto(f"{project.url}review")
    owner.locator(".sentence:not(:has(.proposed))").last.click()
    steps.press_and_go(owner, "a")
    owner.goto(f"{project.url}exports")
    steps.press_button(owner, "Make a Word document")
    with owner.expect_download() as download:
        owner.get_by_role("link", name="digest-masked.docx").click()
    assert download.value.path().read_bytes().startswith(b"PK")
