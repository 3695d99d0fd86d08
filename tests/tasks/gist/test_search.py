import random
from pathlib import Path

import pytest
from django.db import connection

from annotate.tasks.gist.erase_judgment import erase_judgment
from annotate.tasks.gist.models import SearchEntry
from annotate.tasks.gist.search.index import index_missing
from tests.support import scenes

TEXTS = {
    "a": "被告於臺北市犯刑法第二百七十\r\n    一條第二項之罪，其正當\r\n    防衛之抗辯不足採。",
    "b": "按陸海空軍刑法第 ２７１ 條及民法第184條第1項、第191-2條，於台中之ＡＴＭ亦適用。",
    "c": "依刑訴法第155條、中華民國刑法第27條，以及同法第271條之1，正當，防衛，第三人於112年。",
}


@pytest.fixture
def project(owner, colleague):
    scenes.add(scenes.project("gist", owner), [{"id": "elsewhere", "text": TEXTS["a"]}])
    made = scenes.project("gist", owner, colleague)
    scenes.add(made, [{"id": key, "text": text} for key, text in TEXTS.items()])
    return made


def found(user, project, words, **more):
    page = scenes.browser(user).get(scenes.url("judgments", project), {"words": words, **more})
    return "".join(row.judgment.item.document.external_id for row in page.context["rows"])


@pytest.mark.slow
def test_words_and_statutes_are_found_however_they_are_written(project, owner):
    expected = {
        **{"正當防衛": "a", "防衛": "ac", "防衛　抗辯": "a", "罪": "a", "衛正": "", "atm": "b"},
        **{"台北": "a", "臺中": "b", '" OR *': "", "%": "", "1": "abc"},
        **dict.fromkeys(
            ["刑法第 271 條", "刑法第二七一條", "刑法271", "刑法 §２７１", "刑法第271條第2項"], "a"
        ),
        **{"刑法第271條第1項": "", "刑法第27條": "c", "刑法第271-1條": "c", "第271條": "ab"},
        **{"民法第一百九十一條之二": "b", "刑事訴訟法第一五五條": "c", "刑法 第 271 條 抗辯": "a"},
        **dict.fromkeys(
            ["刑法 第三人", "刑法 112年", "刑法 第 271 條 之 1", "刑法第27條 第三人"], "c"
        ),
        **{"刑法 第271": "a", "刑法第271條 第2項": "a"},
    }
    assert {words: found(owner, project, words) for words in expected} == expected


@pytest.mark.slow
def test_any_stretch_of_a_text_finds_it_and_a_scrambled_one_does_not(project, owner):
    chance = random.Random(0)
    text = "".join(chance.choices("甲乙丙丁戊己", k=300))
    scenes.add(project, [{"id": "r", "text": text}])
    for size in range(2, 12):
        for words in (text[size * 9 :][:size], "".join(chance.choices("甲乙丙丁戊己", k=size))):
            assert found(owner, project, words) == "r" * (words in text)


def test_a_gist_is_found_once_it_is_confirmed_and_as_it_stands(project, owner, colleague):
    item, third = scenes.items(project)[0], scenes.join(project, "third")
    scenes.answer(colleague, item, [(0, 6)])
    assert found(third, project, "臺北", within="gists") == ""
    scenes.answer(owner, item, [(0, 6)])
    assert [found(third, project, one, within="gists") for one in ("台北", "抗辯")] == ["a", ""]
    scenes.rule(owner, item, [(len(TEXTS["a"]) - 6, len(TEXTS["a"]))])
    SearchEntry.objects.filter(judgment__item__in=scenes.items(project)).delete()
    index_missing()
    assert [found(third, project, one, within="gists") for one in ("台北", "抗辯")] == ["", "a"]
    assert found(third, project, "防衛") == "ac"


def test_erasure_leaves_nothing_in_the_index(transactional_db, project, owner):
    erase_judgment(scenes.member(project, owner), scenes.items(project)[1].judgment)
    assert found(owner, project, "陸海") == ""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"]).read_bytes()
        assert "辯".encode() in file and "軍".encode() not in file


def test_a_filter_that_cannot_be_read_is_named(gists, owner):
    page = scenes.browser(owner).get(scenes.url("judgments", gists), {"since": "20245-01-01"}).text
    assert "From date: Write a date such as" in page and "No judgment matches" not in page
