from playwright.sync_api import expect

from tests.browser import steps
from tests.models_app.causal.fiction import corpus


def test_people_review_a_round_and_the_run_goes_on_with_their_answers(make, owner, colleague):
    project = make("causal", [{"text": text} for text in corpus()], colleague)
    owner.goto(f"{project.url}models")
    owner.get_by_role("link", name="Start a bootstrap").click()
    owner.get_by_label("Changes to the recipe").fill("rounds=1,stop_when_worse=no,agreement=no")
    owner.get_by_label("Pairs that people review").fill("3")
    steps.press_button(owner, "Start")
    expect(owner.locator("main")).to_contain_text("3 of 3 pairs are still", timeout=60_000)
    colleague.goto(f"{project.url}review")
    steps.answer_cards(colleague, "ynn")
    expect(owner.locator("#stopped")).to_contain_text("round 1 became Version", timeout=60_000)
    cells = owner.locator("#rounds tbody tr").last.locator("td").all_inner_texts()
    assert (cells[1], *cells[-2:]) == ("3", "1", "2")

    owner.get_by_role("link", name="Causes").click()
    owner.get_by_role("link", name="Search pairs").click()
    owner.get_by_label("Show").select_option("rejected")
    expect(owner.locator(".causes li")).to_have_count(2)


def test_a_pair_is_re_cut_by_dragging_and_by_keys(make, owner, site):
    text = "朝から𠮷野で風が吹き、橋が壊れたので、船が遅れ、祭りは続いた。"
    wide = {"cause": "朝から𠮷野で風が吹き、橋が壊れた", "effect": "船が遅れ、祭りは続いた"}
    project = make("causal", [{"text": text, "connective": "ので", **wide}])
    owner.goto(f"{project.url}review")
    steps.answer_cards(owner, "x")
    expect(owner.locator("#cut-cause")).to_contain_text("朝から")
    steps.drag_over(owner, "橋が", "壊れた", within="cut-sentence")
    expect(owner.locator("#cut-cause")).to_have_text("橋が壊れた")
    for _ in "、祭りは続いた":
        owner.get_by_label("Effect ends").press("ArrowLeft")
    owner.get_by_role("button", name="Use this cut").click()
    expect(owner.locator("#effect")).to_have_text("船が遅れる")
    expect(owner.locator("#cause")).to_have_text("橋が壊れた")
    steps.answer_cards(owner, "y")
    assert [label for _, label, _, _ in site.decisions(project)] == ["bad_split", "causal"]


def test_the_graph_of_causes_is_walked_by_clicking(make, owner):
    texts = ["台風の影響で、客が減った。", "客が減ったため、売上が落ちた。"]
    project, errors = make("causal", [{"text": text} for text in texts]), []
    owner.on("console", lambda line: line.type == "error" and errors.append(line.text))
    owner.goto(f"{project.url}causes/ask?about=台風")
    expect(owner.locator(".chains li")).to_contain_text("売上＋減少")
    expect(owner.locator("#graph canvas").first).to_be_visible()
    # Three events stand in a row, so the second is in the middle.
    owner.locator("#graph").click()
    expect(owner.locator(".answer-heading h2")).to_have_text("What 来客数＋減少 leads to")
    assert not errors
