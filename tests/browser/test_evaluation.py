import re

from playwright.sync_api import expect

from tests.browser import steps
from tests.support import scenes


def draw(owner, project, **sizes):
    owner.goto(f"{project.url}evaluation")
    for name, size in sizes.items():
        owner.fill(f"[name={name}]", str(size))
    for name in ("owner", "colleague"):
        owner.get_by_label(name, exact=True).check()
    steps.press_button(owner, "Draw the set")
    expect(owner.locator("main")).to_contain_text("Evaluation set 1")


def test_a_set_is_labelled_blind_settled_and_scores_the_models(make, owner, colleague):
    project = make("causal", scenes.corpus(90), colleague)
    draw(owner, project, から=4, ので=3, ため=3)
    # Both yes 4, only the owner 1, only the colleague 2, both no 3.
    script = iter(["yy"] * 4 + ["yn"] + ["ny"] * 2 + ["nn"] * 3)
    answers = {}
    colleague.goto(f"{project.url}review")
    expect(colleague.locator("#proposal")).to_have_text("Evaluation set 1: blind")
    steps.answer_cards(colleague, [lambda cause: answers.setdefault(cause, next(script))[1]] * 10)
    owner.goto(f"{project.url}agreement")
    expect(owner.locator("main")).to_contain_text("stay hidden from you")
    owner.goto(f"{project.url}review")
    steps.answer_cards(owner, [lambda cause: answers[cause][0]] * 10)

    owner.goto(f"{project.url}agreement?set=1")
    headline = owner.inner_text("#headline")
    assert re.search(r"70% of 10 .* kappa is 0\.40 \(\S+ to \S+\)", headline)
    owner.locator(".confusion a", has_text="2").click()
    expect(owner.locator(".answers tbody tr")).to_have_count(2)

    owner.goto(f"{project.url}disputes")
    owner.get_by_role("link", name="Settle 3 disputes").click()
    owner.fill("textarea", "理由だと思います")
    owner.get_by_role("button", name="Post").click()
    expect(owner.locator("#thread")).to_contain_text("理由だと思います")
    for key in "yyn":
        steps.press_and_go(owner, key)
    expect(owner.locator(".notice.success")).to_contain_text("settled and frozen")
    owner.goto(f"{project.url}agreement?set=1")
    assert owner.inner_text("#headline") == headline
    owner.goto(f"{project.url}models")
    steps.wait_for_jobs(owner)
    expect(owner.locator(".scores tbody th")).to_have_text(
        ["Starter", "Always the commoner answer"]
    )
    expect(owner.locator(".scores tbody tr").last).to_contain_text("0.60")


def test_a_gist_dispute_shows_the_differing_sentence_and_settles_on_one_key(
    make, owner, colleague, site
):
    project = make("gist", scenes.judgments(3), colleague)
    draw(owner, project, size=1)
    for page, chosen in ((owner, ["按所謂"]), (colleague, ["按所謂", "倘僅"])):
        page.goto(f"{project.url}review")
        expect(page.locator("#judgment :is(.proposed, .near)")).to_have_count(0)
        for words in chosen:
            page.locator(".sentence", has_text=words).click()
        steps.press_and_go(page, "a")
    owner.goto(f"{project.url}disputes")
    owner.get_by_role("link", name="Settle 1 dispute").click()
    expect(owner.locator("[data-chosen-by=colleague]")).to_contain_text("倘僅")
    expect(owner.locator("[data-chosen-by]")).to_have_count(1)
    steps.press_and_go(owner, "2")
    *_, theirs, ruling = site.decisions(project)
    assert (ruling[0], ruling[2]) == ("settle", theirs[2])


def test_a_settlement_stores_the_wording_on_screen_and_a_message_keeps_edits(
    make, owner, colleague
):
    project = make("gist", scenes.judgments(3), colleague)
    draw(owner, project, size=1)
    for page, chosen in ((colleague, "倘僅"), (owner, "按所謂")):
        page.goto(f"{project.url}review")
        page.locator(".sentence", has_text=chosen).click()
        if page is owner:
            page.keyboard.press("e")
            page.fill("#wording-text", "行為人明知其事")
            page.get_by_role("button", name="Done").click()
        steps.press_and_go(page, "a")
    owner.goto(f"{project.url}disputes")
    owner.get_by_role("link", name="Settle 1 dispute").click()
    place = owner.url
    expect(owner.locator("#preview")).not_to_contain_text("行為人明知其事")
    owner.get_by_role("button", name="Show", exact=True).first.click()
    expect(owner.locator("#preview")).to_have_text("行為人明知其事")
    owner.keyboard.press("e")
    owner.fill("#wording-text", "行為人明知其事而仍為之")
    owner.get_by_role("button", name="Done").click()

    owner.fill("[name=text]", "再看一次")
    owner.get_by_role("button", name="Post").click()
    expect(owner.locator("#thread")).to_contain_text("再看一次")
    expect(owner.locator("#preview")).to_have_text("行為人明知其事而仍為之")
    owner.reload()
    steps.press_and_go(owner, "a")
    owner.goto(place)
    expect(owner.locator("#panel .tag").first).to_have_text("Confirmed")
    expect(owner.locator("#preview")).to_have_text("行為人明知其事而仍為之")
