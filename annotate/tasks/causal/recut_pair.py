"""Mends a badly split pair. The new cut is a new item, so no one's label moves under them."""

from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.models import Item, Project
from annotate.tasks.causal.database.file_pairs import file_pairs, read_events
from annotate.tasks.causal.live_cuts import are_cuts_of_one_sentence
from annotate.tasks.causal.models import ClausePair
from models_app.causal.mine import FoundPair
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.plain_text import PlainText
from models_app.spans import Span


def may_recut(project: Project, item: Item) -> bool:
    """A set replaces such a pair from its reserve, and a common-sense card has no sentence."""
    return item.evaluation_id is None and project.meaning == Project.Meaning.STATED


def recut_pair(old: Item, cause: object, effect: object) -> Item | None:
    """With the project locked, store the pair as it should have been cut. A check item has none.

    The spans count code points of the sentence as the card shows it.
    """
    project = old.project
    if not may_recut(project, old):
        raise Refusal(_("This pair cannot be re-cut. Mark it as badly split."))
    found = _placed(old.pair, cause, effect)
    pair = ClausePair.at(Item(project=project, document=old.document, picked=old.picked), found)
    if pair.key == old.pair.clauses.key:
        raise Refusal(_("Drag over other words first: this is the cut that the pair has."))
    return None if old.status == Item.Status.CHECK else _stored(pair, old)


def _stored(pair: ClausePair, old: Item) -> Item:
    """A project holds one copy of a pair, so a cut that it has had before is that item again."""
    if known := old.project.pairs.filter(key=pair.key).first():
        item = known.item
        if item.status == Item.Status.RECUT and not are_cuts_of_one_sentence(item, old):
            raise Refusal(_("This pair cannot be re-cut. Mark it as badly split."))
        return item
    pair.item.save()
    pair.recut_from = old
    pair.save()
    file_pairs(old.project, [pair], [read_events(pair)])
    return pair.item


def _placed(pair: ClausePair, cause: object, effect: object) -> FoundPair:
    sentence, (start, end) = pair.plain_sentence, pair.sentence
    link = pair.connective[0], pair.connective[1]
    first, second = _span(cause, sentence), _span(effect, sentence)
    if first[1] > link[0] or second[0] < link[1]:
        raise Refusal(_("The cause must come before the connective, and the effect after it."))
    return FoundPair((start, end), first, link, second)


def _span(given: object, sentence: PlainText) -> Span:
    match given:
        case [int(start), int(end)] if (
            0 <= start < end <= min(len(sentence.text), start + LONGEST_CLAUSE)
        ):
            if any(map(str.isalnum, sentence.text[start:end])):
                return sentence.stored_span(start, end)
    raise Refusal(
        _("A clause is words of the sentence, at most %(most)d characters long.")
        % {"most": LONGEST_CLAUSE}
    )
