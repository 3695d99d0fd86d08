"""Choosing among gists, and precedent on the review page. Every judgment is fictional."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.support import scenes
from tests.support.precedent import citing, holding_of


def test_a_number_takes_a_gist_and_keys_move_its_edges(make, owner):
    project = make("gist", scenes.sample_judgments()[:1])
    owner.goto(f"{project.url}review")
    offered, chosen = owner.locator("#offered button"), owner.locator("[aria-checked=true]")
    expect(offered.first).to_have_attribute("aria-pressed", "true")
    proposed = chosen.all_text_contents()
    owner.keyboard.press("2")
    expect(offered.nth(1)).to_have_attribute("aria-pressed", "true")
    assert chosen.all_text_contents() != proposed
    owner.keyboard.press("1")
    for key, more in (("q", 1), ("w", 0), ("l", 1), ("h", 0)):
        owner.keyboard.press(key)
        expect(chosen).to_have_count(len(proposed) + more)
    expect(chosen).to_have_text(proposed)


def test_a_quotation_links_both_ways_and_its_published_gist_is_shown(make, owner):
    [first] = scenes.judgments(1, official=True)
    project = make("gist", [first, citing(0, 1)])
    owner.goto(f"{project.url}review")
    expect(owner.locator(".quoting").last).to_have_attribute("data-tag", "Precedent")
    for sentence in owner.locator(".quoting[aria-checked=false]").element_handles():
        sentence.click()
    expect(owner.locator("#nearest")).to_contain_text("in common with an official gist")
    expect(owner.locator("#nearest mark").first).to_contain_text(holding_of(first)[3:15])
    with owner.expect_navigation():
        owner.locator("#judgment .note a").click()
    expect(owner.locator("#citation")).to_contain_text("9000")
    expect(owner.locator("#cited-by")).to_contain_text("Cited by 1 judgment")
    expect(owner.locator(".quoted").first).to_be_visible()


def test_a_blind_judgment_shows_none_of_it(make, owner):
    project = make("gist", scenes.judgments(1, official=True))
    steps.configure(owner, project, blind_percent=100)
    steps.add_texts(owner, project, [steps.json_lines_file([citing(0, 1)])])
    owner.goto(f"{project.url}review")
    with owner.expect_response("**/check") as reply:
        owner.locator(".sentence", has_text="按所謂").first.click(modifiers=["Shift"])
    assert reply.value.json()["nearest"] == []
    expect(owner.locator("#offered, .quoting, .note, .precedent, #curve")).to_have_count(0)
