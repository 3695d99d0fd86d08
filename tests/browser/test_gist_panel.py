"""The whole gist in the panel. The judgment is fictional."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.tasks.gist.wording.fictional import MASKED, STYLED, TEXT


def open_on_the_holding(page, project):
    page.goto(f"{project.url}review")
    for chosen in page.locator(".sentence[aria-checked=true]").element_handles():
        chosen.click()
    page.locator(".sentence", has_text="殺人罪").click(modifiers=["Shift"])
    expect(page.locator("#preview")).to_have_text(STYLED)


def copied(page):
    page.keyboard.press("y")
    expect(page.locator("#copy")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()").splitlines()


def test_every_edit_outlasts_undo_a_reload_and_a_failed_save(make, owner, site):
    owner.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_on_the_holding(owner, make("gist", [{"id": "虛構", "text": TEXT}]))
    page, preview = owner.url, owner.locator("#preview")
    expect(preview.locator("mark")).to_have_text("王虛明")
    owner.locator("#changes button", has_text="按").click()
    expect(preview).to_have_text(f"按{STYLED}")
    owner.keyboard.press("u")
    expect(preview).to_have_text(STYLED)
    for key, typed in (("m", "阿構"), ("v", "刑法第23條。"), ("i", "殺意，防衛"), ("t", "殺意")):
        owner.keyboard.press(key)
        owner.locator(":focus").fill(typed)
        owner.keyboard.press("Enter")
    expect(preview.locator("mark")).to_have_text(["王虛明", "阿構"])
    owner.reload()
    owner.get_by_role("button", name="＋刑法第271條").click()
    with steps.failing_saves(owner, site.url, "offline"):
        owner.keyboard.press("a")
    steps.press_and_go(owner, "r")
    owner.goto(page)
    assert copied(owner) == [
        MASKED.replace("阿構", "阿○"),
        "（最高法院112年度台上字第9901號刑事判決）",
        "參考法條：刑法第23條、第271條。",
        "關鍵詞：殺意、防衛",
        "標題：殺意",
    ]
    owner.reload()
    owner.uncheck("#copy-masked")
    assert copied(owner)[0] == STYLED


def test_the_editor_shows_its_difference_and_a_settlement_keeps_an_answers_edits(
    make, owner, colleague
):
    project = make("gist", [{"id": "虛構", "text": TEXT}], colleague, labels_required=2)
    for page, headline in ((colleague, "殺意"), (owner, "正當防衛")):
        open_on_the_holding(page, project)
        page.fill("#headline", headline)
        page.keyboard.press("Escape")
        steps.press_and_go(page, "a")
    owner.goto(f"{project.url}disputes")
    owner.locator("main a[href*='/items/']").first.click()
    place = owner.url
    owner.locator(".answer", has_text="殺意").get_by_role("button", name="Show").click()
    expect(owner.locator("#headline")).to_have_value("殺意")
    owner.keyboard.press("e")
    owner.fill("#wording-text", STYLED.replace("持刀", ""))
    expect(owner.locator("#difference del").last).to_have_text("持刀")
    assert owner.locator("#wording-text").evaluate("box => box.scrollHeight <= box.clientHeight")
    owner.keyboard.press("Escape")
    steps.press_and_go(owner, "a")
    owner.goto(place)
    expect(owner.locator("#headline")).to_have_value("殺意")
    expect(owner.locator("#preview")).to_have_text(STYLED.replace("持刀", ""))
