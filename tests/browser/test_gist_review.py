"""Every judgment here is fictional."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support import scenes

HEAD = "臺灣示範地方法院民事判決\r\n114年度虛構字第9號\r\n主　文\r\n原告之訴駁回。\r\n理　由\r\n"
WRAPPED = (
    f"{HEAD}\uf6b0原告𠮷田主張葛\U000e0100城倉庫漏水，致其所寄之茶葉全部受\r\n"
    "　　潮，請求賠償。被告則以當日天降豪雨，屬不可抗力等語置\n"
    "    辯。兩造對於寄託之事實均不爭執。\r\n"
)


@pytest.fixture
def open_text(make, owner):
    def open_(text, *, cleared=True):
        project = make("gist", [{"id": "虛構", "text": text}])
        owner.goto(f"{project.url}review")
        if cleared:
            for chosen in owner.locator(".sentence[aria-checked=true]").element_handles():
                chosen.click()
        return project

    return open_


def approved(owner, site, project):
    steps.press_and_go(owner, "a")
    return site.decisions(project)[-1][2]


def test_a_selection_is_stored_in_code_points(open_text, owner, site):
    project = open_text(WRAPPED)
    steps.drag_over(owner, "倉庫", "漏水")
    start = WRAPPED.index("倉庫")
    assert approved(owner, site, project) == [[start, start + 4]]


def test_no_span_parts_a_character_from_its_variation_selector(open_text, owner, site):
    project = open_text(WRAPPED)
    steps.drag_over(owner, "𠮷田", "葛")
    [[start, end]] = approved(owner, site, project)
    assert WRAPPED[start:end] == "𠮷田主張葛\U000e0100"


def test_a_drag_across_a_line_break_and_a_highlight_makes_one_span(open_text, owner, site):
    project = open_text(WRAPPED)
    owner.locator(".sentence", has_text="被告則以").click()
    steps.drag_over(owner, "茶葉", "當日")
    expect(owner.locator("#preview")).to_have_text(
        "茶葉全部受潮，請求賠償。被告則以當日天降豪雨，屬不可抗力等語置辯。"
    )
    assert approved(owner, site, project) == [[WRAPPED.index("茶葉"), WRAPPED.index("兩造")]]


def test_trimming_undo_and_a_draft_that_survives_a_reload(open_text, owner):
    open_text(WRAPPED)
    preview = owner.locator("#preview")
    owner.locator(".sentence", has_text="兩造").click()
    steps.drag_over(owner, "對於", "事實")
    expect(preview).to_have_text("兩造均不爭執。")
    owner.keyboard.press("p")
    expect(preview).to_contain_text("原告𠮷田")
    expect(owner.locator("#changes del")).to_have_text("一、")
    expect(owner.locator("#judgment .private")).to_have_attribute("data-shown", "一、")
    owner.keyboard.press("u")
    owner.reload()
    expect(preview).to_have_text("兩造均不爭執。")
    expect(owner.locator("#curve")).to_contain_text("has not been measured on this kind")


def test_shorter_and_longer_follow_the_ranking_and_keep_edits(open_text, owner):
    open_text(scenes.sample_judgments()[0]["text"], cleared=False)
    chosen = owner.locator(".sentence[aria-checked=true]")
    proposed = chosen.count()
    owner.keyboard.press("x")
    for key, count in (("]", 0), ("]", 1), ("[", 0), ("[", -1), ("[", -2)):
        owner.keyboard.press(key)
        expect(chosen).to_have_count(proposed + count)
    expect(owner.locator("#judgment .struck")).to_have_count(2)


def test_toggling_in_a_very_long_judgment_keeps_the_place_and_waits_for_nothing(open_text, owner):
    line = "證人於第{}次訊問時所述之倉庫漏水經過，與卷附照片及勘驗筆錄所載情形大致相符。"
    body = "".join(line.format(number) + "\n" * (number % 5 == 4) for number in range(3410))
    assert len(body) > 139_000
    open_text(HEAD + body, cleared=False)
    chosen = owner.locator(".sentence[aria-checked=true]")
    owner.route("**/check", lambda route: route.abort())
    owner.locator(".sentence").nth(3340).click()
    flipped = (
        "() => [scrollY, document.activeElement.textContent, document.activeElement.ariaChecked]"
    )
    for _ in range(50):
        owner.keyboard.press("j")
        top, text, before = owner.evaluate(flipped)
        owner.keyboard.press("x")
        assert owner.evaluate(flipped) == [top, text, "false" if before == "true" else "true"]
    assert chosen.count()
    expect(owner.locator("#uncomposed")).to_be_visible()
    expect(owner.locator("#preview")).to_contain_text("證人於第3389次")


def test_a_failed_save_keeps_the_gist_and_a_stale_tab_is_told(open_text, owner, site):
    project = open_text(WRAPPED)
    stale = owner.context.new_page()
    stale.goto(owner.url)
    owner.locator(".sentence", has_text="兩造").click()
    owner.route("**/review/*", lambda route: route.abort(), times=1)
    owner.keyboard.press("a")
    expect(owner.locator("#unsaved")).to_be_visible()
    expect(owner.locator("#preview")).to_contain_text("兩造")
    steps.press_and_go(owner, "r")
    stale.keyboard.press("0")
    expect(stale.locator("#refused")).to_contain_text("another tab")
    assert [label for _, label, _, _ in site.decisions(project)] == ["gist"]
    steps.press_and_go(stale, "0")
    assert [label for _, label, _, _ in site.decisions(project)] == ["gist", "no_gist"]


def test_a_new_answer_wins_after_each_kind_of_failed_save_or_undo(open_text, owner, site):
    project = open_text(WRAPPED)
    page, chosen = owner.url, [[WRAPPED.index("兩造"), len(WRAPPED.rstrip())]]
    for how in steps.FAILURES:
        with steps.failing_saves(owner, site.url, how):
            owner.keyboard.press("0")
        owner.locator(".sentence", has_text="兩造").click()
        steps.write_comment(owner, how)
        steps.press_and_go(owner, "a")
        assert site.decisions(project)[-1] == ("answer", "gist", chosen, how)
        owner.goto(page)
        with steps.failing_saves(owner, site.url, how):
            owner.click("#restore" if owner.locator("#restore").count() else "#withdraw")
        steps.press_and_go(owner, "0")
        assert site.decisions(project)[-1] == ("answer", "no_gist", [], how)
        owner.goto(page)


def test_an_unsaved_gist_outlasts_its_tab(open_text, owner, site):
    project = open_text(WRAPPED)
    owner.locator(".sentence", has_text="兩造").click()
    with steps.failing_saves(owner, site.url, "offline"):
        owner.keyboard.press("a")
    expect(owner.locator("#unsaved")).to_contain_text("1 unsaved answer")
    owner.close()
    tab = owner.context.new_page()
    tab.goto(f"{project.url}review")
    expect(tab.locator(".empty")).to_contain_text("Nothing is waiting")
    assert [label for _, label, _, _ in site.decisions(project)] == ["gist"]


def test_undo_restores_a_gist_after_no_gist_or_a_withdrawal(open_text, owner, site):
    project = open_text(WRAPPED)
    preview = owner.locator("#preview")
    owner.locator(".sentence", has_text="兩造").click()
    steps.press_and_go(owner, "0")
    for key in "bu":
        steps.press_and_go(owner, key)
    expect(preview).to_have_text("兩造對於寄託之事實均不爭執。")
    owner.keyboard.press("e")
    owner.fill("#wording-text", "寄託之事實均不爭執。")
    owner.keyboard.press("Escape")
    for key in "ab0bu":
        steps.press_and_go(owner, key)
    expect(preview).to_have_text("寄託之事實均不爭執。")
    steps.wait_until_seen(owner)
    with owner.expect_navigation():
        steps.press_button(owner, "Withdraw")
    steps.press_and_go(owner, "u")
    expect(preview).to_have_text("寄託之事實均不爭執。")
    expect(owner.locator(".sentence[aria-checked=true]")).to_contain_text(["兩造"])
    assert site.decisions(project)[-1][:2] == ("undo", "gist")


def test_a_judgment_opened_from_the_list_is_claimed_by_its_first_edit(make, owner, colleague):
    project = make("gist", scenes.judgments(1), colleague)
    for page in (owner, colleague):
        page.goto(f"{project.url}judgments")
        with page.expect_navigation():
            page.locator(".entries a").first.click()
    with colleague.expect_response("**/refresh"):
        colleague.locator(".sentence").first.click()
    owner.locator(".sentence").first.click()
    expect(owner.locator("#lost")).to_be_visible()
    expect(colleague.locator("#lost")).to_be_hidden()


def test_an_approved_gist_is_found_in_the_list_and_copies_with_its_citation(make, owner):
    project = make("gist", [{"id": "虛構", "text": WRAPPED}])
    # Claimed now, it stays ahead of judgments of a higher priority.
    owner.goto(f"{project.url}review")
    steps.add_texts(owner, project, [steps.json_lines_file(scenes.judgments(2))])
    owner.context.grant_permissions(["clipboard-read", "clipboard-write"])
    owner.goto(f"{project.url}review")
    owner.locator(".sentence", has_text="兩造").click(modifiers=["Shift"])
    expect(owner.locator("#preview")).to_have_attribute("aria-busy", "false")
    gist = owner.locator("#preview p").all_text_contents()
    steps.press_and_go(owner, "a")
    steps.press_and_go(owner, "0")
    owner.goto(f"{project.url}judgments")
    owner.select_option("[name=status]", "confirmed")
    expect(owner.locator(".entries li")).to_have_count(2)
    owner.select_option("[name=case_type]", "civil")
    expect(owner.locator(".entries li")).to_have_count(1)
    owner.locator(".entries a").first.click()
    owner.wait_for_selector("#preview p")
    owner.uncheck("#copy-masked")
    steps.press_button(owner, "Copy with citation")
    copied = owner.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines()[: len(gist) + 1] == [
        *gist,
        "（臺灣示範地方法院114年度虛構字第9號民事判決）",
    ]
