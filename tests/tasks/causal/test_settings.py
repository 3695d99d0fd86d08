"""What a causal project begins with. All text is fictional."""

from shutil import rmtree

from annotate.actions.versions.accept_starter import is_starter_offered
from annotate.tasks.causal.score_pair import score_pair
from models_app.causal.mine import mine
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import EXPLICIT, Pair
from tests.support import scenes

PAIR = Pair("雪が積もった", "ため", "道が混んだ")


def test_the_meaning_chooses_the_starter_and_its_lost_copy(owner):
    project = scenes.project("causal", owner)
    assert project.connectives == list(EXPLICIT)
    scenes.add(project, [{"text": "雪が積もったため、道が混んだ。"}])
    [stated], [expected] = starter().predict([PAIR]), starter("common_sense").predict([PAIR])
    assert project.items.get().probability == stated != expected
    scenes.adjust(project, meaning="common_sense")
    scenes.work()
    assert project.items.get().probability == expected
    rmtree(project.lineage.active.path)
    assert CausalModel.load(project.lineage.active.path).predict([PAIR]) == [expected]


def test_after_a_training_the_other_starter_is_offered_and_the_old_one_stays(owner):
    project = scenes.project("causal", owner)
    later = project.lineage.active
    later.pk, later.number = None, 1
    later.save()
    scenes.adjust(project, meaning="common_sense")
    assert is_starter_offered(scenes.member(project, owner))
    rmtree(project.lineage.active.path)
    rebuilt = CausalModel.load(project.lineage.active.path)
    assert rebuilt.predict([PAIR]) == starter().predict([PAIR])


def test_a_typed_connective_is_read(owner):
    member = scenes.member(scenes.project("causal", owner), owner)
    typed = Pair("雪が積もったため、", "", PAIR.effect)
    assert score_pair(member, typed) == score_pair(member, PAIR)


def test_a_card_ends_each_clause_as_it_would_be_written(owner):
    project = scenes.project("causal", owner)
    scenes.add(project, [{"text": "海が静かなので、船が出た。"}])
    [card] = scenes.hand(scenes.browser(owner), project)["cards"]
    assert (card["cause"], card["before"]) == ("海が静かだ", "海が静かな")


def test_a_pair_that_was_stored_untrimmed_is_not_mined_again(owner):
    project, text = (
        scenes.project("causal", owner),
        "架空新聞によれば、雪が積もったため、道が混んだ。",
    )
    wide = mine(text, trimmed=False)[0].pair(text)
    assert wide != mine(text)[0].pair(text)
    scenes.add(project, [vars(wide)])
    scenes.add(project, [{"text": text}])
    assert [pair.key for pair in project.pairs.all()] == [wide.key]
