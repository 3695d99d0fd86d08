"""A junior and a senior take gists from the queue to a sent issue."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.support import scenes


def test_a_gist_is_sent_back_signed_and_sent_out(owner, colleague, make):
    project = make("gist", scenes.judgments(2), colleague)
    steps.configure(owner, project, sign_off=True)
    colleague.goto(f"{project.url}review")
    colleague.locator(".sentence:not(:has(.proposed))").last.click()
    steps.press_and_go(colleague, "a")

    owner.goto(f"{project.url}sign-off")
    owner.get_by_role("link", name="Start signing").click()
    steps.wait_until_seen(owner)
    owner.set_viewport_size({"width": 1366, "height": 800})
    expect(owner.locator("#preview")).not_to_be_empty()
    owner.keyboard.press("e")
    owner.fill("#wording-text", owner.input_value("#wording-text") * 12)
    owner.keyboard.press("Escape")
    expect(owner.locator("#preview")).to_have_attribute("aria-busy", "false")
    details, buttons = (owner.locator(one).bounding_box() for one in ("#gist-details", "#settle"))
    assert 0 < details["y"] < details["y"] + details["height"] <= buttons["y"] < 800
    owner.keyboard.press("u")
    owner.fill("#headline", "改過的標題")
    owner.keyboard.press("Escape")
    owner.context.set_offline(True)
    owner.keyboard.press("a")
    expect(owner.locator("#refused")).to_have_text("Not saved. The server cannot be reached.")
    owner.context.set_offline(False)
    owner.keyboard.press("r")
    owner.fill("#note", "請補上前一句")
    owner.locator("#send-back .primary").click()
    expect(owner.locator(".notice.success")).to_have_text("Sent back to colleague.")

    colleague.goto(f"{project.url}review")
    expect(colleague.locator("#panel")).to_contain_text("請補上前一句")
    expect(colleague.locator("#headline")).to_have_value("改過的標題")
    colleague.locator(".sentence", has_text="已詳為說明").click()
    steps.press_and_go(colleague, "a")

    owner.get_by_role("link", name="Sign-off").click()
    owner.get_by_role("link", name="Start signing").click()
    steps.press_and_go(owner, "a")
    owner.get_by_role("link", name="Make an issue of the digest.").click()
    steps.press_button(owner, "Start the issue")
    steps.press_button(owner, "Take out")
    owner.get_by_label("All on this page").check()
    steps.press_button(owner, "Add to the issue")
    expect(owner.locator(".moves")).to_have_count(1)
    steps.press_button(owner, "Mark as sent")
    expect(owner.locator(".notice.success")).to_contain_text("Mark as not sent")
    steps.press_button(owner, "Open a printable page")
    expect(owner.locator("article")).to_contain_text("已詳為說明")
    expect(owner.locator("article")).to_contain_text("簽核人：owner")
