"""The agreement page's figures, from answers given through the actions."""

import csv
import io
import random
import re
import zipfile
from itertools import product

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotate.actions.files.export_files import export_labels, exported_file
from annotate.agreement.coefficients import summarise
from annotate.reports.cells import items_behind
from annotate.reports.downloads import figure_rows
from annotate.reports.report import Report
from tests.api.conftest import api, script
from tests.support import scenes

LABELS = {"y": "causal", "n": "not_causal", "b": "bad_split"}
STATISTICS = ("observed", "cohen", "fleiss", "alpha", "ac1")


def labelled(people, rows, **settings):
    """A project of pairs. Each row holds every person's answer to one pair; "-" is none."""
    project = scenes.project("causal", *people, **settings)
    scenes.add(project, scenes.corpus(len(rows)))
    items = scenes.items(project)
    for item, row in zip(items, rows, strict=True):
        for user, letter in zip(people, row, strict=True):
            if letter != "-":
                scenes.answer(user, item, LABELS[letter], seconds=2)
    return project, items


def report_of(project, admin):
    return Report(scenes.member(project, admin), "all")


def page_of(project, admin, name="agreement"):
    return scenes.browser(admin).get(scenes.url(name, project)).text


def download(project, admin, name):
    content = scenes.browser(admin).get(scenes.url(name, project)).getvalue()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_cells_open_their_items_and_settling_leaves_kappa(owner, colleague):
    rows = ["yy"] * 4 + ["yn"] + ["ny"] * 2 + ["nn"] * 3 + ["yb"]
    project, items = labelled([owner, colleague], rows)
    report = report_of(project, owner)
    assert (report.summary.observed.value, report.lead.value) == pytest.approx((0.7, 0.4))
    assert report.lead.low < 0.4 < report.lead.high
    assert (report.summary.items, report.bad_splits) == (10, 1)
    cell = {"first": str(owner.pk), "second": str(colleague.pk), "cell": "only_second"}
    assert items_behind(report.labels, cell) == sorted(item.pk for item in items[5:7])
    assert items_behind(report.labels, {"bad_split": "1"}) == [items[10].pk]
    for group in report.breakdowns["By connective"]:
        assert len(items_behind(report.labels, {"connective": group.name})) == group.summary.items

    for item in items[4:7]:
        scenes.rule(owner, item, "causal")
    settled = report_of(project, owner)
    assert settled.summary == report.summary
    assert [person.like_outcome for person in settled.people] == pytest.approx([0.8, 0.9])
    assert [person.seconds for person in settled.people] == [2, 2]


@pytest.mark.parametrize(
    ("rows", "phrases"),
    [
        (["yy"] * 20, ["100% of 20", "kappa is undefined", "one and the same label"]),
        (["yy"] * 18 + ["yn", "ny"], ["90% of 20", "<strong>−0.05</strong>", "skew", "is 0.89"]),
        (["y-", "-n"], ["No shared items", "1 item is left out"]),
    ],
)
def test_the_page_explains_awkward_tables(owner, colleague, rows, phrases):
    page = page_of(labelled([owner, colleague], rows)[0], owner)
    assert [phrase for phrase in phrases if phrase not in page] == []


def test_the_downloads_hold_the_figures_and_the_labels_that_give_them(owner, colleague):
    third = scenes.person("=third")
    chance = random.Random(3)
    rows = ["".join(chance.sample([*chance.choices("yyn", k=2), "-"], 3)) for _ in range(30)]
    project, _ = labelled([owner, colleague, third], rows)
    labels = download(project, owner, "labels_csv")
    assert len(labels) == 60 and not any(row["annotator"].startswith("=") for row in labels)
    names = sorted({row["annotator"] for row in labels})
    expected = summarise(
        [int(row["item"]) for row in labels],
        [names.index(row["annotator"]) for row in labels],
        [row["label"] == "causal" for row in labels],
    )
    figures = download(project, owner, "figures_csv")
    overall = {row["statistic"]: row for row in figures if row["section"] == "overall"}
    assert float(overall["Krippendorff's alpha"]["low"]) == round(expected.alpha.low, 4)
    assert overall["Cohen's kappa"]["note"] == "Cohen's kappa compares exactly two people"
    assert "Method" in page_of(project, owner, "report")


@pytest.mark.parametrize("headcount", [2, 3, 4])
def test_gist_figures_equal_those_from_every_sentence(owner, headcount):
    people = [owner, *(scenes.person(f"reader{number}") for number in range(1, headcount))]
    project = scenes.project("gist", *people, labels_required=headcount)
    scenes.add(project, scenes.judgments(5))
    chance, rows = random.Random(headcount), []
    for item in scenes.items(project):
        size = len(item.judgment.sentences)
        for user in people:
            chosen = {3, *chance.sample(range(size), chance.randrange(3))}
            scenes.answer(user, item, scenes.sentences(item, *chosen))
            rows += [(item.pk * 100 + at, user.pk, at in chosen, item.pk) for at in range(size)]
    expected, found = summarise(*zip(*rows, strict=True)), report_of(project, owner).summary
    for name in STATISTICS:
        assert vars(getattr(found, name)) == pytest.approx(vars(getattr(expected, name)))
    assert len(download(project, owner, "labels_csv")) == len(rows)


def test_a_gist_one_sentence_longer_lowers_every_figure(gists, owner, colleague):
    item = scenes.items(gists)[0]
    for user in (owner, colleague):
        scenes.answer(user, item, scenes.sentences(item, 3, 4))
    alike = report_of(gists, owner)
    assert [alike.summary.observed.value, alike.lead.value, *alike.overlap] == [1] * 6
    scenes.answer(colleague, item, scenes.sentences(item, 3, 4, 5))
    unlike = report_of(gists, owner)
    assert max(unlike.summary.observed.value, unlike.lead.value, *unlike.overlap) < 1


@pytest.mark.slow
def test_people_who_follow_a_proposal_only_when_shown_it_show_a_pull(owner):
    project = scenes.project("causal", owner, labels_required=1, blind_percent=50)
    scenes.add(project, scenes.corpus(100))
    for done, item in enumerate(scenes.items(project)):
        if done == 20:
            assert {row.verdict for row in report_of(project, owner).pull} == {
                "Too few items to tell"
            }
        scenes.answer(owner, item, item.proposed_label, seconds=1)
        if item.blind:
            scenes.answer(owner, item, LABELS["yn"[done % 2]], seconds=3)
    model, people, time = report_of(project, owner).pull
    assert (model.assisted.value, model.verdict) == (1, "Higher with the proposal")
    assert model.blind.items + model.assisted.items == 100
    assert people.verdict == "Too few items to tell"
    assert (time.gap.value, time.verdict) == (-3, "Lower with the proposal")


@pytest.mark.slow
def test_the_course_shows_agreement_falling(owner, colleague):
    rows = ["yy", "nn"] * 10 + ["yn", "ny"] * 10
    project, items = labelled([owner, colleague], rows)
    report = report_of(project, owner)
    assert [stretch.summary.cohen.value for stretch in report.course] == [1, -1]
    assert items_behind(report.labels, {"stretch": "2"}) == sorted(item.pk for item in items[20:])


@pytest.mark.slow
def test_more_people_and_answers_take_no_more_queries(owner, colleague):
    others = [scenes.person(f"reader{number}") for number in range(3)]
    counts = []
    for people, rows in (([owner, colleague], ["yn"]), ([owner, *others], ["yn--", "--yy"] * 12)):
        project, _ = labelled(people, rows)
        client = scenes.browser(owner)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(scenes.url("agreement", project)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0


@pytest.mark.slow
def test_pairs_that_one_person_labelled_move_no_figure_anywhere(owner, colleague):
    rows = ["yy"] * 22 + ["yn"] * 4 + ["ny"] * 3 + ["nn"] * 11 + ["y-"] * 30
    project, _ = labelled([owner, colleague], rows)
    admin = scenes.member(project, owner)
    figures = script(owner).get(api("agreement", project.pk)).json()
    assert [round(figures[name]["value"], 3) for name in ("fleiss", "ac1")] == [0.621, 0.675]
    assert re.search(r"Fleiss&#x27; kappa</th>\s*<td>\s*0.62 ", page_of(project, owner))
    listed = download(project, owner, "figures_csv")
    overall = {row["statistic"]: row["value"] for row in listed if row["section"] == "overall"}
    assert (overall["Fleiss' kappa"], overall["Gwet's AC1"]) == ("0.6214", "0.6746")
    job = export_labels(admin, "jsonl", everyone=True)
    scenes.work()
    job.refresh_from_db()
    with exported_file(admin, job)[1] as file:
        card = zipfile.ZipFile(file).read("README.md").decode()
    assert "Fleiss' kappa         0.621" in card and "Gwet's AC1            0.675" in card


def test_an_unknown_time_is_neither_shown_nor_counted_as_zero(pairs, owner, colleague):
    for item, seconds in zip(scenes.items(pairs), [0, 0, 0, 4, 6], strict=False):
        scenes.answer(owner, item, "causal", seconds=seconds)
        scenes.answer(colleague, item, "causal")
    report = report_of(pairs, owner)
    assert [person.seconds for person in report.people] == [5, None]
    assert (report.pull[2].assisted.value, report.pull[2].assisted.items) == (5, 2)
    assert ">0.0<" not in page_of(pairs, owner)


def test_a_cancelled_set_is_no_scope(drawable, owner, colleague):
    scenes.draw(drawable, owner, colleague, size=1)
    assert "Evaluation set 1" in page_of(drawable, owner)
    drawable.evaluations.update(cancelled_at=timezone.now())
    assert "Evaluation set 1" not in page_of(drawable, owner)
    page = scenes.browser(owner).get(scenes.url("agreement", drawable), {"set": 1})
    assert page.status_code == 404


def test_figures_are_worked_out_again_after_every_kind_of_change_and_only_then(
    pairs, owner, colleague
):
    third, (first, second, *_) = scenes.join(pairs, "third"), scenes.items(pairs)
    changes = [
        lambda: scenes.answer(colleague, first, "causal"),
        lambda: scenes.answer(third, first, "causal"),
        lambda: scenes.answer(third, first, "not_causal"),
        lambda: scenes.rule(owner, first, "causal"),
        lambda: scenes.rule(owner, first, "not_causal"),
        lambda: [scenes.answer(one, second, "causal") for one in (colleague, third)],
        lambda: scenes.adjust(pairs, labels_required=3),
    ]
    for change in changes:
        change()
        shown, again = report_of(pairs, owner), report_of(pairs, owner)
        assert "labels" not in vars(again)
        cache.clear()
        fresh = list(figure_rows(report_of(pairs, owner)))
        assert list(figure_rows(shown)) == list(figure_rows(again)) == fresh


@pytest.mark.slow
def test_each_group_and_couple_has_the_figures_of_its_own_labels(owner, colleague):
    chance = random.Random(5)
    rows = ["".join(chance.choices("yyn", k=2)) + chance.choice("--yn") for _ in range(24)]
    project, items = labelled(
        [owner, colleague, scenes.person("third")], [row[:2] + "-" for row in rows]
    )
    scenes.adjust(project, labels_required=3)
    for item, row in zip(items, rows, strict=True):
        if row[2] != "-" and item.pair.family != "から":
            scenes.answer(
                project.memberships.get(user__username="third").user, item, LABELS[row[2]]
            )
    report, answers = report_of(project, owner), project.reviews.answered()

    def expected(**wanted):
        given = answers.filter(**wanted).values_list("item", "user", "label")
        return summarise(*zip(*((a, b, c == "causal") for a, b, c in given), strict=True))

    groups = report.breakdowns["By connective"]
    assert sorted(group.summary.cohen.value is None for group in groups) == [False, True, True]
    for group, name in product(groups, STATISTICS):
        alone = expected(item__pair__family=group.name)
        assert vars(getattr(group.summary, name)) == pytest.approx(vars(getattr(alone, name)))
    assert len(report.couples) == 3
    for couple in report.couples:
        alone = expected(user__in=[couple.first, couple.second])
        assert vars(couple.kappa) == pytest.approx(vars(alone.cohen))
        assert vars(couple.observed) == pytest.approx(vars(alone.observed))
