import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support import scenes


def test_approved_gists_train_a_bagged_ensemble_whose_highlights_appear(make, owner, colleague):
    pytest.importorskip("gensim")
    project = make("gist", scenes.judgments(6) + scenes.sample_judgments()[:2])
    steps.join(owner, colleague, project, "practitioner")
    steps.configure(owner, project, retrain_after=6)
    owner.goto(f"{project.url}models")
    owner.get_by_role("link", name="Recipe: auto").click()
    owner.select_option("[name=recipe]", "bagged")
    steps.press_button(owner, "Save")
    steps.wait_for_jobs(owner)
    colleague.goto(f"{project.url}review")
    for _ in range(6):
        colleague.locator(".sentence", has_text="經查證人").click()
        steps.press_and_go(colleague, "a" if colleague.is_enabled("#approve") else "0")

    owner.reload()
    steps.wait_for_jobs(owner)
    expect(owner.locator("#versions tbody th").first).to_contain_text("bagged (5 members)")
    expect(owner.locator(".trends > svg circle").first).to_be_visible()
    owner.goto(f"{project.url}review")
    expect(owner.locator("#panel")).to_contain_text("Model: Version 1")
    expect(owner.locator("#judgment .proposed").first).to_be_in_viewport()
    expect(owner.locator("#why")).to_contain_text(
        "of 5 models for it · opens a rule of law with 按"
    )
    expect(owner.locator("#curve")).to_contain_text("has not been measured on this kind")


def test_invented_wording_is_flagged_before_approval(make, owner, site):
    project = make("gist", scenes.sample_judgments()[:1])
    owner.goto(f"{project.url}review")
    owner.keyboard.press("e")
    wording = owner.input_value("#wording-text").replace("第337條", "第338條")
    owner.fill("#wording-text", wording)
    expect(owner.locator("#flags")).to_have_text("Statute citation: 第338條")
    owner.reload()
    expect(owner.locator("#preview")).to_contain_text("第338條")
    owner.keyboard.press("a")
    expect(owner.locator("#flags")).to_be_visible()
    assert not site.decisions(project)

    owner.check("#flags-seen")
    steps.press_button(owner, "Done")
    steps.press_and_go(owner, "a")
    [(_, _, spans, _)] = site.decisions(project)
    text = scenes.sample_judgments()[0]["text"]
    assert "第337條" in "".join(text[start:end] for start, end in spans)
    steps.press_and_go(owner, "b")
    expect(owner.locator("#worded")).to_have_text("Edited wording.")
    expect(owner.locator("#preview")).to_have_text(wording)
