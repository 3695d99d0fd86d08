import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_evaluation import draw
from tests.support import scenes


@pytest.fixture
def project(make, owner):
    made = make("causal", scenes.corpus(12))
    owner.goto(f"{made.url}review")
    return made


def labels(site, project):
    return [label or action for action, label, _, _ in site.decisions(project)]


def test_each_key_decides_and_undo_brings_the_card_back(project, owner, site):
    steps.answer_cards(owner, "ynb")
    skipped = owner.inner_text("#cause")
    steps.answer_cards(owner, "su")
    expect(owner.locator("#cause")).to_have_text(skipped)
    owner.locator("#recent li").last.get_by_role("button", name="Not causal").click()
    expect(owner.locator("#saving")).to_be_hidden()
    assert labels(site, project) == [
        *("causal", "not_causal", "bad_split", "skip", "undo", "not_causal")
    ]
    owner.reload()
    expect(owner.locator("#cause")).to_have_text(skipped)
    expect(owner.locator("#standing")).to_have_text("3 done, 9 to go")


def test_keys_faster_than_the_server_land_on_the_cards_that_were_seen(project, owner, site):
    held = []
    owner.route("**/review/*", lambda route: held.append(route))
    pressed = {}
    for key in "ynyn":
        owner.wait_for_selector("#card[data-seen]")
        pressed[int(owner.get_attribute("#card", "data-id"))] = key
        owner.keyboard.press(key)
    assert not site.decisions(project)
    held[0].continue_()
    owner.unroute("**/review/*")
    expect(owner.locator("#standing")).to_have_text("4 done, 8 to go")
    answered = "select id, label from annotate_review where state = 'answered' and project_id = ?"
    meaning = {"y": "causal", "n": "not_causal"}
    assert dict(site.query(answered, project.id)) == {k: meaning[v] for k, v in pressed.items()}
    assert len(site.decisions(project)) == 4


def test_a_double_click_and_a_bounced_key_decide_once(project, owner, site):
    owner.wait_for_selector("#card[data-seen]")
    owner.locator("[data-choice=causal]").dblclick(delay=100)
    owner.wait_for_selector("#card[data-seen]")
    owner.evaluate(
        """() => [1, 2].forEach(() =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "n", bubbles: true})))"""
    )
    expect(owner.locator("#saving")).to_be_hidden()
    assert labels(site, project) == ["causal", "not_causal"]


def test_with_the_server_down_the_choice_is_kept_and_a_retry_works(project, owner, site):
    cause = owner.inner_text("#cause")
    site.stop()
    try:
        steps.answer_cards(owner, "n")
        expect(owner.locator("#unsaved")).to_be_visible()
        expect(owner.locator("#cause")).to_have_text(cause)
        expect(owner.locator(".choices [aria-pressed=true]")).to_contain_text("Not causal")
    finally:
        site.start()
    steps.press_button(owner, "Retry")
    expect(owner.locator("#unsaved")).to_be_hidden()
    expect(owner.locator("#cause")).not_to_have_text(cause)
    assert labels(site, project) == ["not_causal"]


def test_a_lost_reply_is_retried_without_doubling(project, owner, site):
    owner.route("**/review/*", lambda route: (route.fetch(), route.abort()), times=1)
    steps.answer_cards(owner, "y")
    steps.press_button(owner, "Retry")
    expect(owner.locator("#standing")).to_have_text("1 done, 11 to go")
    assert labels(site, project) == ["causal"]


def test_an_expired_login_puts_no_sign_in_page_in_the_card(project, owner, site):
    owner.context.clear_cookies(name="sessionid")
    steps.answer_cards(owner, "y")
    expect(owner.locator("#unsaved")).to_contain_text("You are signed out")
    expect(owner.locator("[type=password]")).to_have_count(0)
    steps.sign_in(owner.context.new_page(), site.url, "owner")
    steps.press_button(owner, "Retry")
    expect(owner.locator("#unsaved")).to_be_hidden()
    assert labels(site, project) == ["causal"]


def standing_answers(site, project):
    return site.query(
        "select r.label, comment from annotate_review r join annotate_decision d"
        " on d.id = decision_id where state = 'answered' and project_id = ? order by d.id",
        project.id,
    )


def test_a_new_answer_wins_after_each_kind_of_failed_save_or_undo(project, owner, site):
    expected = []
    for how in steps.FAILURES:
        for failed_key, key, label in (("y", "n", "not_causal"), ("u", "b", "bad_split")):
            with steps.failing_saves(owner, site.url, how):
                steps.answer_cards(owner, failed_key)
            steps.write_comment(owner, how + key)
            steps.answer_cards(owner, key)
            expect(owner.locator("#unsaved")).to_be_hidden()
            assert standing_answers(site, project) == [*expected, (label, how + key)]
        expected.append((label, how + key))
    # An answer that was replaced before it arrived is never stored.
    assert labels(site, project).count("causal") == 1


def test_unsaved_answers_are_counted_and_outlast_the_tab_for_their_own_account(
    make, owner, colleague, site
):
    project = make("causal", scenes.corpus(12), colleague)
    owner.goto(f"{project.url}review")
    held, context = [], owner.context
    owner.route("**/review/*", lambda route: held.append(route))
    for key in "yny":
        owner.wait_for_selector("#card[data-seen]")
        owner.keyboard.press(key)
    held[0].abort()
    expect(owner.locator("#unsaved")).to_contain_text("3 unsaved answers")
    owner.unroute("**/review/*")

    own_cookies = context.cookies()
    context.add_cookies(colleague.context.cookies())
    steps.press_button(owner, "Retry")
    expect(owner.locator("#unsaved")).to_contain_text("Someone else is signed in")
    owner.close()
    tab = context.new_page()
    tab.goto(f"{project.url}review")
    steps.answer_cards(tab, "b")
    assert labels(site, project) == ["bad_split"]

    context.add_cookies(own_cookies)
    tab.goto(project.url)
    expect(tab.locator("#unsent")).to_contain_text("3 unsaved answers")
    tab.locator("#unsent a").click()
    expect(tab.locator("#standing")).to_contain_text("3 done")
    assert labels(site, project) == ["bad_split", "causal", "not_causal", "causal"]


def test_undo_walks_back_through_changes_skips_and_answers(project, owner, site):
    first = owner.inner_text("#cause")
    steps.write_comment(owner, "理由")
    steps.answer_cards(owner, "ysnnnn")
    owner.locator("#recent li").first.get_by_role("button", name="Badly split").click()
    steps.answer_cards(owner, "u")
    expect(owner.locator("#recent [aria-pressed=true]").first).to_have_text("Not causal")
    assert len(standing_answers(site, project)) == 5
    for _ in range(6):
        owner.keyboard.press("u")
    expect(owner.locator("#standing")).to_have_text("0 done, 12 to go")
    expect(owner.locator("#cause")).to_have_text(first)
    expect(owner.locator("#comment")).to_have_value("理由")


def test_a_recut_is_undone_and_a_skipped_pair_is_opened_from_its_list(project, owner):
    cause = owner.inner_text("#cause")
    steps.answer_cards(owner, "x")
    owner.get_by_label("Cause starts").press("ArrowRight")
    steps.press_button(owner, "Use this cut")
    expect(owner.locator("#cause")).to_have_text(cause[1:])
    steps.answer_cards(owner, "u")
    expect(owner.locator("#cause")).to_have_text(cause)
    steps.answer_cards(owner, "s")
    expect(owner.locator("#standing")).to_have_text("0 done, 11 to go · 1 skipped")
    expect(owner.locator("#cause")).not_to_contain_text(cause[1:])
    owner.get_by_role("link", name="What you skipped").click()
    steps.press_button(owner, "Label it")
    expect(owner.locator("#cause")).to_have_text(cause)


def test_a_skipped_card_of_a_set_comes_before_the_ordinary_queue(make, owner, colleague):
    project = make("causal", scenes.corpus(90), colleague)
    draw(owner, project, から=1, ので=1, ため=1)
    owner.goto(f"{project.url}review")
    skipped = owner.inner_text("#cause")
    steps.answer_cards(owner, "syys")
    expect(owner.locator("#cause")).to_have_text(skipped)
    expect(owner.locator("#returned")).to_be_visible()
    steps.answer_cards(owner, "n")
    expect(owner.locator("#proposal")).not_to_contain_text("Evaluation set")


def test_a_stale_tab_is_told_and_can_change_the_answer(project, owner, site):
    second = owner.context.new_page()
    second.goto(owner.url)
    steps.answer_cards(owner, "y")
    steps.answer_cards(second, "n")
    expect(second.locator("#refused")).to_contain_text("another tab")
    assert labels(site, project) == ["causal"]
    expect(second.locator("#cause")).to_have_text(owner.inner_text("#cause"))
    second.locator("#recent").get_by_role("button", name="Not causal").click()
    expect(second.locator("#saving")).to_be_hidden()
    assert standing_answers(site, project) == [("not_causal", "")]


def test_keys_and_comments_work_with_an_input_method(project, owner, site):
    def press(target, **event):
        owner.locator(target).dispatch_event("keydown", event)

    owner.wait_for_selector("#card[data-seen]")
    press("body", key="Process", code="KeyC")
    owner.keyboard.insert_text("目的かも <b>")
    press("#comment", key="Enter", isComposing=True)
    expect(owner.locator("#comment")).to_be_focused()
    owner.keyboard.press("Enter")
    assert not site.decisions(project)
    press("body", key="ｎ", code="KeyN")
    expect(owner.locator("#standing")).to_contain_text("1 done")
    assert site.decisions(project) == [("answer", "not_causal", [], "目的かも <b>")]
    expect(owner.locator("#comment")).to_have_value("")


def test_keys_decide_nothing_while_the_guidelines_are_open(project, owner, site):
    steps.answer_cards(owner, "gy")
    expect(owner.locator("#guidelines")).to_be_visible()
    steps.answer_cards(owner, "g?")
    expect(owner.locator("#keys")).to_contain_text("Badly split")
    assert not site.decisions(project)


def test_a_queue_held_by_others_says_when_to_look_again(make, owner, colleague):
    text = "<img src=x>の橋が壊れたので、道が混んだ。"
    project = make("causal", [{"id": "架空", "text": text}], colleague)
    owner.goto(f"{project.url}review")
    expect(owner.locator(".source")).to_have_text(text)
    colleague.goto(f"{project.url}review")
    expect(colleague.locator("#nothing")).to_contain_text("held by other people. Look again at")


def test_under_common_sense_a_card_holds_the_two_clauses_alone(project, owner):
    steps.configure(owner, project, meaning="common_sense")
    owner.goto(f"{project.url}review")
    expect(owner.locator("#card")).to_contain_text("By common sense")
    expect(owner.locator(".source")).to_have_count(0)
    assert "connective" not in owner.text_content("#queue-data")


def test_a_reason_is_shown_and_an_undo_restores_it(project, owner, site):
    steps.answer_cards(owner, "2")
    expect(owner.locator("#recent")).to_contain_text("Not causal · Grounds")
    owner.locator("#recent [data-change=causal]").click()
    expect(owner.locator("#recent")).not_to_contain_text("Grounds")
    owner.keyboard.press("u")
    expect(owner.locator("#saving")).to_be_hidden()
    owner.reload()
    expect(owner.locator("#recent")).to_contain_text("Not causal · Grounds")
    assert labels(site, project) == ["not_causal", "causal", "not_causal"]
