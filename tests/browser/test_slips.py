"""What a hurried person presses. Every text here is fictional."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_evaluation import draw
from tests.support import scenes


def labels(site, project):
    return [label or action for action, label, _, _ in site.decisions(project)]


def reword(page, text):
    page.keyboard.press("e")
    page.fill("#wording-text", text)
    steps.press_button(page, "Done")


def press_twice(page, key):
    """The second press falls on the next page, and no time passes between the two."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    steps.press_and_go(page, key)
    page.keyboard.press(key)
    page.clock.resume()
    steps.wait_until_seen(page)


def test_slips_on_a_judgment_store_nothing_and_lose_nothing(make, owner, site):
    project = make("gist", scenes.judgments(2))
    owner.goto(f"{project.url}review")
    first, preview = owner.url, owner.locator("#preview")

    def take_back_no_gist(how):
        with steps.failing_saves(owner, site.url, how):
            owner.keyboard.press("0")
            expect(owner.locator("#take-back")).to_be_visible()
            owner.keyboard.press("u")
            expect(owner.locator("#taken-back")).to_be_visible()
        steps.press_and_go(owner, "r")
        assert owner.url == first

    take_back_no_gist("offline")
    assert labels(site, project) == ["undo"]
    owner.locator(".sentence", has_text="經查證人").click()
    reword(owner, "行為人明知其事")
    press_twice(owner, "a")
    assert labels(site, project) == ["undo", "gist"]

    steps.press_and_go(owner, "b")
    reword(owner, "行為人")
    take_back_no_gist("lost reply")
    assert site.decisions(project)[-1] == site.decisions(project)[1]
    expect(preview).to_have_text("行為人")
    expect(owner.locator("#answered")).to_be_hidden()
    steps.press_button(owner, "Discard the changes")
    expect(preview).to_have_text("行為人明知其事")
    expect(owner.locator("#answered")).to_be_visible()
    owner.keyboard.press("u")
    expect(preview).to_have_text("行為人")


def test_slips_on_a_gist_dispute_settle_nothing_and_lose_nothing(make, owner, colleague, site):
    project = make("gist", scenes.judgments(3), colleague)
    draw(owner, project, size=1)
    for page, chosen in ((colleague, "倘僅"), (owner, "按所謂")):
        page.goto(f"{project.url}review")
        page.locator(".sentence", has_text=chosen).click()
        if page is owner:
            reword(page, "行為人明知其事")
        steps.press_and_go(page, "a")
    owner.goto(f"{project.url}disputes")
    owner.get_by_role("link", name="Settle 1 dispute").click()
    place, preview = owner.url, owner.locator("#preview")
    expect(owner.locator("#settle-as-shown")).to_be_disabled()
    owner.get_by_role("button", name="Show", exact=True).first.click()
    for key, text in (("u", ""), ("Control+Shift+Z", "行為人明知其事"), ("u", "")):
        owner.keyboard.press(key)
        expect(preview).to_have_text(text)

    owner.context.clear_cookies(name="sessionid")
    owner.fill("[name=text]", "再看一次")
    with owner.expect_navigation():
        steps.press_button(owner, "Post")
    steps.sign_in(owner, site.url, "owner")
    owner.goto(place)
    expect(owner.locator("[name=text]")).to_have_value("再看一次")
    steps.press_button(owner, "Post")
    expect(owner.locator("#thread .said").last).to_have_text("再看一次")
    steps.press_and_go(owner, "0")
    assert labels(site, project) == ["gist", "gist", "no_gist"]
    owner.goto(place)
    expect(owner.locator("[name=text]")).to_have_value("")


def test_slips_on_pairs_touch_no_other_pair(make, owner, colleague, site):
    project = make("causal", scenes.corpus(60), colleague, labels_required=2)
    for page, keys in ((owner, "yy"), (colleague, "nn")):
        page.goto(f"{project.url}review")
        steps.answer_cards(page, keys)
    owner.goto(f"{project.url}disputes")
    owner.get_by_role("link", name="Settle 2 disputes").click()
    owner.wait_for_selector("#settle")
    press_twice(owner, "y")
    expect(owner.locator("main")).to_contain_text("You settled the last item as “Causal”")
    steps.press_and_go(owner, "u")
    assert labels(site, project)[4:] == ["causal", "reopen"]

    steps.answer_cards(colleague, "n")
    draw(owner, project, から=1, ので=0, ため=0)
    owner.goto(f"{project.url}review")
    steps.answer_cards(owner, "n")
    colleague.reload()
    # Had this slip been sent before its undo, it would have frozen the set.
    with steps.failing_saves(colleague, site.url, "offline"):
        steps.answer_cards(colleague, "n")
        expect(colleague.locator("#unsaved")).to_be_visible()
        steps.answer_cards(colleague, "u")
    steps.press_button(colleague, "Retry")
    expect(colleague.locator("#unsaved")).to_be_hidden()
    steps.answer_cards(colleague, "nu")
    expect(colleague.locator("#refused")).to_contain_text(
        "Not undone. This evaluation set is frozen"
    )
    colleague.keyboard.press("u")
    expect(colleague.locator("#saving")).to_be_hidden()
    assert labels(site, project)[6:] == ["not_causal", "not_causal", "undo", "not_causal"]

    owner.goto(f"{project.url}people")
    owner.on("dialog", lambda dialog: dialog.accept())
    with owner.expect_navigation():
        owner.locator("tr", has_text="colleague").get_by_role("button", name="Remove").click()
    steps.answer_cards(colleague, "y")
    expect(colleague.locator("#unsaved")).to_contain_text("no longer a member")
