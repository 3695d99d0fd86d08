"""Import, review, agreement, training and new proposals, through a real server and worker."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_every_page import faults_of
from tests.support import scenes


def test_a_newcomer_reviews_both_kinds_after_one_click(owner, site):
    owner.goto(site.url)
    steps.press_button(owner, "Load the demonstration")
    judgments, pairs = (
        owner.locator(".tile", has_text=f"Demo: fictional {name}").get_by_role(
            "link", name="Review", exact=True
        )
        for name in ("judgments", "causal pairs")
    )
    judgments.click()
    expect(owner.locator("#judgment .proposed").first).to_be_in_viewport()
    expect(owner.locator("#preview")).to_contain_text("刑法上竊盜罪")
    expect(owner.locator("#unseen-kind")).to_have_count(0)
    owner.goto(site.url)
    steps.wait_for_jobs(owner)
    pairs.click()
    steps.answer_cards(owner, "y")
    expect(owner.locator("#standing")).to_have_text("1 done, 41 to go")
    owner.get_by_role("link", name="Back to the tour").click()
    expect(owner.locator(".tour a")).to_have_count(7)
    assert not faults_of(owner)
    owner.get_by_role("link", name="Remove the demonstration").click()
    expect(owner.locator(".notice")).to_contain_text("Texts: 0. Answers: 1.")
    assert not faults_of(owner)


def test_approved_gists_train_a_version_whose_proposals_differ(make, owner, colleague, site):
    project = make("gist", scenes.judgments(14), colleague, labels_required=2)
    steps.configure(owner, project, retrain_after=10)
    # Of the project's last item that nobody opens, since an opened one keeps its proposal.
    proposal = "select id, scores, proposed_by_id from annotate_judgment, annotate_item"
    proposal += " where id = item_id and not opened order by id desc limit ?"
    before = {key: rest for key, *rest in site.query(proposal, 14)}

    for page in (owner, colleague):
        page.goto(f"{project.url}review")
        for _ in range(10):
            # Both hold that the witness's sentence, and no other, is the gist.
            for chosen in page.locator(".sentence[aria-checked=true]").element_handles():
                chosen.click()
            page.locator(".sentence", has_text="經查證人").click()
            steps.press_and_go(page, "a")

    owner.goto(f"{project.url}agreement")
    expect(owner.locator("#couples tbody tr")).to_contain_text("owner · colleague")
    expect(owner.locator("#headline")).to_contain_text("100% of 80 sentences in 10 shared")
    expect(owner.locator("#headline")).to_contain_text("Cohen's kappa is 1.00")
    owner.goto(f"{project.url}models")
    steps.wait_for_jobs(owner)
    expect(owner.locator("#live")).to_contain_text("Version 1 makes the proposals")
    expect(owner.locator("#live")).to_contain_text("10 confirmed labels")
    [(last, scores, version)] = site.query(proposal, 1)
    assert scores != before[last][0] and version != before[last][1]
    owner.goto(f"{project.url}judgments/{last}")
    expect(owner.locator("#panel")).to_contain_text("Model: Version 1")


def test_two_people_label_pairs_and_the_proposals_follow_them(make, owner, colleague):
    project = make("causal", scenes.corpus(60), colleague, labels_required=2)
    for page, keys in ((owner, "n" * 23 + "yyy"), (colleague, "n" * 22 + "y" + "nyy")):
        page.goto(f"{project.url}review")
        steps.answer_cards(page, keys)
    expect(colleague.locator("#proposal")).to_contain_text("Proposed: causal")

    owner.goto(f"{project.url}agreement")
    # The table is 2, 1 / 1, 22: chance agreement is (3 * 3 + 23 * 23) / 26 ** 2.
    expect(owner.locator("#couples tbody td")).to_contain_text(["26", "0.92", "0.62"])
    steps.retrain(owner, project)
    expect(owner.locator("#live")).to_contain_text("24 confirmed labels")
    expect(owner.locator(".job", has_text="Quick update").first).not_to_contain_text("changed: 0.")
    owner.goto(f"{project.url}review")
    steps.answer_cards(owner, "s" * 6)
    expect(owner.locator("#proposal")).to_contain_text("Proposed: not causal")


def test_a_batch_with_bad_files_names_them_and_keeps_the_rest(make, owner):
    project = make("gist", scenes.judgments(1))
    good, other = (row["text"] for row in scenes.judgments(2, start=1))
    files = {"big5.txt": good.encode("cp950"), "empty.txt": b"", "<b>x.json": b'{"JID": "A'}
    steps.add_texts(
        owner,
        project,
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()],
        text=other,
    )
    job = owner.locator(".job").first
    expect(job).to_contain_text("Judgments added: 2.")
    expect(job.locator(".problems li")).to_contain_text(["empty.txt is empty", "<b>x.json"])
