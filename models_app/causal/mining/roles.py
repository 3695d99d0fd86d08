"""Tells a cause from an agent, a means, a criterion and a thing received.

により marks them all: 大雨により止まった, 作家により書かれた, 郵送により届ける, 地域により違う.
"""

import re
from collections.abc import Sequence

from models_app.causal.mining.noun_links import BEFORE_NOUN, follows_clause
from models_app.causal.mining.phrases import is_noun
from models_app.causal.mining.words import NO_WORD, Word
from models_app.causal.pairs import family_of

# The patterns for nouns are tried on the end of a word, in Sudachi's normalised spelling.
# What happens to people, and is nobody's tool.
_HAPPENING = re.compile(
    r"(?:雨|雪|風|霧|雷|雹|霜|波|天|天候|気候|気温|暑|寒|暖冬|冷夏|地震|震災|噴火|洪水|氾濫|崩れ|火災|火事|害"
    r"|災|禍|事故|事件|故障|トラブル|停電|病|病気|症|癌|炎|傷|怪我|不全|感染|ウイルス|コロナ|インフルエンザ"
    r"|流行|戦争|紛争|情勢|侵攻|危機|不況|不振|不良|不足|不備|不安|懸念|問題|影響|効果|反動|需要|要因|事情"
    r"|都合|理由|高|安|難|増|減|増加|減少|上昇|低下|下落|高騰|急騰|悪化|低迷|遅れ|遅延|疲れ|疲労|老朽化|高齢化"
    r"|少子化|劣化|値上げ|値上がり|増税|自粛|ショック|インフレ|衝撃|振動|熱|さ|ミス|障害|不明|不能|期|中|前|後)$"
)
_AGENT = re.compile(
    r"(?:者|家|氏|人|員|官|師|士|民|達|さん|様|君|王|帝|皇|公|卿|将|相|長官|[社会市町村部局議校首]長|督|主"
    r"|手|客|彼|彼女|自身|教授|大臣|知事|大統領|軍|隊|兵|団|党|派|族|勢|陣|社|局|省|庁|署|府|院|所|会|国|県|市"
    r"|企業|銀行|大学|機関|機構|組織|団体|組合|連盟|警察|自治体|勢力|チーム|グループ|メーカー|メンバー"
    r"|スタッフ|ファン|ユーザー|ボランティア|メディア|新聞|通信|子供|家族|学生)$"
)
_MEANS = re.compile(
    r"(?:法|式|手段|手|技術|機|器|具|装置|システム|船|車|語|紙|書|図|文字|名|説|計算|測定|観測|分析|解析|調査"
    r"|研究|実験|検査|鑑定|投票|選挙|抽選|多数|郵送|電話|メール|規定|定義|基準|権利|権限|分類|条|資料|史料|記録|作業"
    r"|発表|報道|情報|話|統計|推計|演奏|指揮|設計|翻訳)$"
)
_CRITERION = re.compile(
    r"(?:場合|場所|地域|地方|時代|時期|時間帯|種類|業種|業界|業態|職種|店|店舗|商品|年|月|日|種|有無|違い|如何)$"
)
_RECEIVED = re.compile(
    r"(?:支援|援助|融資|出資|補助|給付|支給|提供|供給|協力|支持|保護|治療|手当て|手術|診察|診断|検査|接種|審査"
    r"|教育|指導|訓練|研修|講習|試験|洗礼|許可|認可|承認|認定|指定|評価|注文|取材|相談|説明|連絡|聴取|賞|恩恵"
    r"|サービス|インタビュー|質問|委託|譲渡|光|命|印象|扱い|待遇)$"
)
# The patterns for effects are tried on the clause as written.
_VARIES = re.compile(
    r"異な|違[ういっ]|差が|差は|まちまち|様々|さまざま|ばらつ|バラつ|分かれ|左右され"
)
_MADE_OR_DONE = re.compile(
    r"(?:(?:書か|描か|作ら|造ら|建て|行わ|なさ|歌わ|知ら|呼ば|名付け|定め|選ば|決め|支え|設け|伝え|示さ|表さ"
    r"|(?:作曲|設計|建設|建造|制作|製作|製造|開発|発見|発明|発表|提唱|提案|設立|創設|運営|管理|実施|構成|形成"
    r"|固定|接続|制御|確認|記載|命名|分類|区別|決定|定義|表現|説明|測定|証明|選出)さ)ら?れ|できてい|成り立)"
    r"[ぁ-ん]*$"
)
_AIMED_AT = re.compile(
    r"(?:図[るっりろ]|はか[るっり]|目指|狙[ういっ]|努め|試み|ようと|おうと|対応[すし]|を(?:実現|確保|表現|防))"
    r"[ぁ-ん]*$"
)
# ことで also says what is agreed or known: 再開することで合意した.
_CONTENT_OF = re.compile(
    r"^.{0,14}(?:合意|一致|決着|調整|了承|同意|協議)(?:[すしさに、]|$)|^.{0,4}(?:知られ|有名)"
)
_PASSIVE = re.compile(r"[かがさたなばまらわ]れ[ぁ-ん]*$")
_SAYS_NOTHING = frozenset(
    ("物", "もの", "所", "ところ", "こと", "事", "影響", "効果", "為", "ため", "動き", "方")
)


def is_cause(cause: Sequence[Word], connective: str, effect: Sequence[Word]) -> bool:
    result = "".join([word.surface for word in effect])
    if follows_clause(connective):
        return not (_CONTENT_OF.search(result) or _AIMED_AT.search(result))
    # The name in 田中理事 shows that the title is a person's.
    head = cause[-2] if len(cause) > 1 and cause[-2].kind == "人名" else head_noun(cause)
    if any(len(side) == 1 and side[0].lemma in _SAYS_NOTHING for side in (cause, effect)):
        return False
    match family_of(connective):
        case "により" | "によって" | "による":
            return brings_about(head, result, connective in BEFORE_NOUN)
        case "を受けて":
            return not _RECEIVED.search(head.lemma)
        case "のため":
            return not is_agent(head)
    return True


def is_received(before_cause: Word, connective: str) -> bool:
    """In 住民が被害を受け and 市から連絡を受け, someone is simply given something."""
    return before_cause.surface in ("が", "に", "から") and family_of(connective) == "を受けて"


def is_happening(noun: Word) -> bool:
    return bool(_HAPPENING.search(noun.lemma)) and noun.subpart != "固有名詞"


def is_aim(noun: Word) -> bool:
    """Before のため: 防止 and 子供 are what something is for, and 大雪 is why it happens."""
    return not is_happening(noun) and (noun.kind == "サ変可能" or is_agent(noun))


def head_noun(phrase: Sequence[Word]) -> Word:
    """The last noun, leaving out "and so on", numbers and what is in parentheses."""
    depth = 0
    for word in reversed(phrase):
        depth += (word.surface in ("）", ")")) - (word.surface in ("（", "("))
        if depth or word.surface in ("等", "号") or word.subpart == "数詞":
            continue
        if is_noun(word) or word.part == "動詞":
            return word
    return NO_WORD


def brings_about(head: Word, result: str, before_noun: bool) -> bool:
    """Whether the noun before により, によって or による is a cause of the result."""
    if _VARIES.search(result) or _AIMED_AT.search(result):
        return False
    if is_happening(head):
        return True
    if is_agent(head) or _MEANS.search(head.lemma) or _CRITERION.search(head.lemma):
        return False
    if _MADE_OR_DONE.search(result):
        return False
    if _names_an_act(head):
        return True
    # A mere thing is a cause only of what happens by itself.
    return not (before_noun or _PASSIVE.search(result) or "を" in result)


def _names_an_act(noun: Word) -> bool:
    derived = noun.lemma.endswith(("化", "策", "感", "宣言", "措置", "キャンペーン", "こと", "事"))
    deverbal = noun.part == "動詞" or "ぁ" <= noun.lemma[-1:] <= "ん"
    return noun.kind.startswith("サ変") or derived or deverbal


def is_agent(noun: Word) -> bool:
    named = noun.subpart == "固有名詞" or noun.part == "代名詞" or noun.surface == "ら"
    # 入社 and 閉会 end like 会社 and 協会.
    is_act = noun.kind == "サ変可能" and noun.lemma[0] in "入退出開閉帰着来"
    return named or (bool(_AGENT.search(noun.lemma)) and not (is_act or is_happening(noun)))
