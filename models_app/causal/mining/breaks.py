"""Where one clause ends and the next begins, between two connectives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from models_app.causal.mining.phrases import (
    COMMAS,
    has_subject,
    is_noun,
    modifies_a_noun,
    word_at,
)
from models_app.causal.mining.words import Word

# These look like the end of a clause, but are particles or adverbs.
_NOT_A_CLAUSE = re.compile(
    r"(?:に(?:つい|つき|おい|於い|とっ|かけ|[対関際]し|応じ|向け|わた[っり]|あた[っり]|当た[っり]|基づ[いき]|よ[っり]"
    r"|伴[いっ]|限[っり]|限らず|反し|先立ち|続き|引き続き|合わせ|加え)|[にと](?:比べ|比較し|して|関係なく|同じく|違[いっ]|異なり)"
    r"|を(?:通じ|通し|めぐ[っり]|巡[っり]|もっ|用い|使っ|除[いき]|含め|はじめ|始め|問わず)|^(?:したがっ|加え|併せ|あわせ|引き続き"
    r"|同じく|続い|総じ|相変わらず|合わせ)|(?:だけ|のみ|ばかり)(?:で(?:は)?なく|ならず)|間もなく)て?$"
)
# These set the scene for the clause after them, and are neither the cause nor the effect.
_CONDITION = re.compile(
    r"(?:場合|際|とき|時)(?:に|は|には|等に)?$|(?:ば|たら|なら|ても|でも|ながら|ながらも|つつ|つつも|ものの|とはいえ"
    r"|かかわらず|関わらず|限り|につれ|につれて|以上)$"
)
# These follow a whole clause, and add another to it.
_JOINER = re.compile(
    r"(?:ほか|他|うえに?|上に|上|なか|中|なかで|中で|一方で?|反面|とともに|と共に|と同時に|など|等|ところに?|結果"
    r"|(?:こと|の)(?:に加えて?|もあり|もあって|や)|後に?|あと)$"
)


class Clause(NamedTuple):
    """Its words, without the comma or the joiner that follows it."""

    words: Sequence[Word]
    is_condition: bool = False


def split_clauses(words: Sequence[Word]) -> list[Clause]:
    """Only a comma outside brackets can end a clause. The last is whatever is left."""
    found: list[Clause] = []
    start = depth = 0
    for index, word in enumerate(words):
        if word.part != "補助記号":
            continue
        depth = max(depth + (word.subpart == "括弧開") - (word.subpart == "括弧閉"), 0)
        may_end = word.surface in COMMAS and not depth and start < index
        if may_end and (clause := _before_comma(words[start:index])):
            found.append(clause)
            start = index + 1
    return [*found, Clause(words[start:])] if start < len(words) else found


def _before_comma(words: Sequence[Word]) -> Clause | None:
    last, ending = words[-1], "".join([word.surface for word in words[-6:]])
    before = word_at(words, len(words) - 2).surface
    if _NOT_A_CLAUSE.search(ending) and not _JOINER.search(ending):
        return None
    if (last.surface == "と" and word_at(words, len(words) - 2).form.startswith("終止形")) or (
        _CONDITION.search(ending) and not _is_noun_and_particle(words)
    ):
        return Clause(words, is_condition=True)
    if joiner := _JOINER.search(ending):
        whole = [word for word in words if word.end <= last.end - len(joiner[0])]
        if not whole or not modifies_a_noun(whole[-1]):
            return None
        # What comes before など is an example of what follows.
        return Clause(whole, is_condition=joiner[0] in ("など", "等") and not has_subject(whole))
    if last.surface == "し" and last.part == "助詞":
        return Clause(words[:-1])
    if last.subpart == "接続助詞" and last.surface in ("て", "で"):
        return Clause(words)
    if last.surface == "で":
        return Clause(words) if last.part == "助動詞" and has_subject(words) else None
    if last.form.startswith("連用形") and last.surface != "に":
        # 操作の繰り返し、 is a noun, whatever the tagger says.
        return Clause(words) if before not in ("", "の", "や", "な", "た") else None
    if last.kind == "サ変可能" and before == "を":
        # News leaves out the し of 不正を認定し、.
        return Clause(words)
    # The tagger takes the 伸び of 売上が伸び、 for a noun.
    verbal = is_noun(last) and "ぁ" <= last.surface[-1:] <= "ん"
    return Clause(words) if verbal and before in ("が", "も") else None


def _is_noun_and_particle(words: Sequence[Word]) -> bool:
    """都心でも and ３割以上 are no conditions."""
    if words[-1].surface == "も":
        return word_at(words, len(words) - 2).subpart != "接続助詞"
    return words[-1].surface == "以上" and not modifies_a_noun(word_at(words, len(words) - 2))
