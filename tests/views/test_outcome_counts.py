"""Each page looks the same whether or not the other agreed, or else makes one's answer final."""

import pytest

from annotate.api.urls import in_a_project
from annotate.reports.progress import status_counts
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import answer, member, url
from tests.views.routes import IN_A_PROJECT, paths
from tests.views.test_blindness import TOKENS_AND_TIMES, choice, undone

QUERIES = {
    "judgments": ["status=confirmed", "status=disputed", "status=open", "within=gists"],
    "items": ["status=confirmed", "status=disputed", "status=open", "within=gists"],
    "question": ["since=2000", "about=客", "about=値段&direction=causes"],
    "causes": ["show=confirmed", "show=rejected"],
}


def addresses(project, item):
    found = {"/": "home", api("projects"): "projects"}
    for name in IN_A_PROJECT:
        found |= dict.fromkeys(paths(name, project.pk, item_id=[item.pk]), name)
    for route in in_a_project:
        if set(route.pattern.converters) <= {"item_id"}:
            keys = [item.pk] * len(route.pattern.converters)
            found[api(route.name, project.pk, *keys)] = route.name
    return [
        f"{path}?{query}" for path, name in found.items() for query in ["", *QUERIES.get(name, [])]
    ]


@pytest.mark.parametrize("kind", ["causal", "gist"])
@pytest.mark.parametrize("in_a_set", [False, True], ids=["ordinary", "set"])
@pytest.mark.slow
def test_nothing_tells_whether_the_other_agreed_while_an_answer_can_change(
    owner, colleague, kind, in_a_set
):
    project = scenes.project(kind, owner, colleague)
    scenes.add(project, scenes.judgments(3) if project.kind == "gist" else scenes.corpus(45))
    items = scenes.items(project)[:1]
    if in_a_set:
        items = scenes.drawn(
            scenes.draw(project, owner, colleague, size=1 + (project.kind == "gist"))
        )
    review, *_ = [answer(owner, item, choice(item, True)) for item in items]
    pages, token = scenes.browser(owner), script(owner)
    worlds = []
    for agrees in (False, True):
        worlds.append(seen := {})
        with undone():
            answer(colleague, items[0], choice(items[0], agrees))
            for path in addresses(project, items[0]):
                with undone():
                    response = (token if path.startswith("/api/") else pages).get(path)
                    body = TOKENS_AND_TIMES.sub("", response.getvalue().decode())
                    review.refresh_from_db()
                    seen[path] = "final" if review.final else body
    assert [path for path in worlds[0] if worlds[0][path] != worlds[1][path]] == []
    assert "final" not in (seen["/?"], seen[f"{project.get_absolute_url()}?"])
    assert seen[f"{url('agreement', project)}?"] == "final"


def test_an_item_counts_as_to_compare_only_for_those_who_can_change_it(pairs, owner, colleague):
    def counts(user):
        found = status_counts(member(pairs, user))
        return [found[name] for name in ("confirmed", "disputed", "to_compare", "reviewable")]

    for item, other in zip(scenes.items(pairs), ["causal", "not_causal"], strict=False):
        answer(owner, item, "causal")
        answer(colleague, item, other)
    assert counts(scenes.join(pairs, "third")) == [1, 1, 0, 12]
    assert counts(owner) == [0, 0, 2, 12]
    scenes.browser(owner).get(url("agreement", pairs))
    assert (counts(owner), counts(colleague)) == ([1, 1, 0, 12], [0, 0, 2, 12])


@pytest.mark.slow
def test_looking_at_outcomes_closes_no_answer_that_tells_nothing(drawable, owner, colleague):
    in_hand = scenes.drawn(scenes.draw(drawable, owner, colleague))[0]
    for user in (owner, colleague):
        answer(user, in_hand, "causal")
    answer(owner, scenes.items(drawable)[0], "causal")
    for name in ("agreement", "disputes", "exports"):
        assert scenes.browser(owner).get(url(name, drawable)).status_code == 200
    assert not drawable.reviews.filter(final=True).exists()


@pytest.mark.parametrize("agrees", [False, True])
@pytest.mark.slow
def test_a_slip_can_be_found_and_changed_until_a_digest_is_made(owner, colleague, agrees):
    project = scenes.project("gist", owner, colleague)
    scenes.add(project, scenes.judgments(1))
    [item] = scenes.items(project)
    answer(colleague, item, choice(item, agrees))
    review = answer(owner, item, choice(item, True))
    pages = scenes.browser(owner)
    assert "To compare" in pages.get(url("judgments", project)).text
    assert "are left out" in pages.get(url("judgments", project), {"within": "gists"}).text
    assert "Make a Word document" in pages.get(url("exports", project)).text
    assert "You can still change it" in pages.get(url("judgment", project, item.pk)).text
    response = pages.post(url("export_digest", project), {"printable": ""})
    assert len(response.context["digest"].entries) == agrees
    review.refresh_from_db()
    assert review.final
