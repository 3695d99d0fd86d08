"""An edit of one thing leaves the rest of a stored gist as it was accepted."""

from annotate.tasks.gist.wording.compose import GistInput, compose
from annotate.tasks.gist.wording.edits import Edits
from tests.tasks.gist.wording.fictional import SPANS, TEXT


def before_and_after(edits, earlier=("持刀",), first=None):
    stored = compose(TEXT, GistInput(SPANS, edits=first or Edits()), earlier)
    return stored.gist, compose(TEXT, GistInput(SPANS, edits=edits), ["追砍"], [stored]).gist


def test_unmasking_a_name_keeps_the_keywords_and_the_headline():
    before, after = before_and_after(Edits(unmask=("王虛明",)))
    assert "持刀" in before.keywords and after.names != before.names
    assert (after.keywords, after.headline) == (before.keywords, before.headline)


def test_a_keyword_that_turns_out_to_be_a_name_goes():
    before, after = before_and_after(Edits(mask=("阿構",)), earlier=["阿構"])
    assert after.keywords == tuple(one for one in before.keywords if one != "阿構")
    assert "阿構" in before.keywords and "阿構" not in after.headline


def test_a_headline_outlasts_an_added_article_but_not_the_removal_of_its_own():
    before, after = before_and_after(Edits(statutes="刑法第23條、第271條。"))
    assert "第271條" in before.headline and after.headline == before.headline
    assert "第271條" not in before_and_after(Edits(statutes="刑法第23條。"))[1].headline


def test_taking_an_edit_back_brings_the_suggestion():
    _, after = before_and_after(Edits(), first=Edits(keywords=("自訂",), headline="自訂"))
    assert "追砍" in after.keywords and after.headline != "自訂"
