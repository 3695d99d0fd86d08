"""The words that mean the same, for the purpose of counting events.

Predicates are in Sudachi's normalised spelling. A word that is not here names its own event.
"""

import re
from functools import lru_cache

MORE, LESS, HIGHER, LOWER, BETTER, WORSE = "増加", "減少", "上昇", "低下", "改善", "悪化"
GOOD, BAD, CHANGE, UNCLEAR, IMPACT = "好調", "不振", "変化", "不透明", "影響"


def _words(written: str) -> frozenset[str]:
    return frozenset(written.split())


def _names(groups: dict[str, str]) -> dict[str, str]:
    return {word: name for name, others in groups.items() for word in (name, *others.split())}


CHANGES = _names(
    {
        MORE: "増える 増やす 増す 増 増大 急増 激増 微増 倍増 伸びる 伸ばす 伸び 伸長 拡大 "
        "上回る 膨らむ 嵩む",
        LESS: "減る 減らす 減 激減 急減 微減 半減 縮小 削減 目減り 落ち込む 落ち込み 落ちる "
        "落とす 下回る 遠退く 遠のく 前年割れ 割る 割り込む",
        HIGHER: "上がる 上げる 高騰 急騰 急上昇 高まる 高まり 引き上げる 引き上げ アップ 向上 "
        "高止まり",
        LOWER: "下がる 下げる 下落 急落 暴落 下降 引き下げる 引き下げ ダウン 減退 弱まる 薄れる",
        BETTER: "回復 好転 上向く 上向き 持ち直す 持ち直し 戻る 戻り 復調 活性化 活発化 盛り上がる",
        WORSE: "冷え込む 冷え込み 後退 減速 失速 下向く 下向き 鈍る 鈍化",
        GOOD: "良い 堅調 順調 良好 活発 好況 活況 旺盛",
        BAD: "悪い 厳しい 苦しい 鈍い 不調 低調 低迷 停滞 苦戦 伸び悩む 伸び悩み",
        CHANGE: "変わる 変わり 変動",
        UNCLEAR: "不明 不確実",
        IMPACT: "響く 悪影響 打撃 ダメージ",
        "不足": "品薄 逼迫 欠品",
        "自粛": "控える 手控える 見合わせる 見合わせ",
        "抑制": "抑える 押さえる",
        "中止": "取り止める 取り止め",
        "延期": "先送り 先延ばし",
        "停止": "止まる 止める ストップ 一時停止",
        "遅延": "遅れる 遅れ",
        "終了": "終わる",
        "開始": "始まる スタート",
        "収束": "終息 収まる 落ち着く 沈静化",
        "死亡": "死去 死ぬ 亡くなる",
        "困難": "難しい",
        "多い": "",
        "少ない": "",
        **dict.fromkeys(
            ("解除", "緩和", "再開", "延長", "休業", "閉店", "廃止", "長期化", "激化"), ""
        ),
    }
)
# These say the opposite of a change: 横ばい is 変わらない.
OPPOSITES = {
    **dict.fromkeys(_words("横這い 現状維持 並み 同様 同じ 侭 儘 まま 現状通り"), CHANGE),
    "足りる": "不足",
}
OUTLOOK = _words("分かる 読む 読める 見通す 見える 立つ 付く 持つ")
# With なる, a state becomes a change.
BECOMING = {
    GOOD: BETTER,
    BAD: WORSE,
    "多い": MORE,
    "少ない": LESS,
    "高い": HIGHER,
    "低い": LOWER,
    "安い": LOWER,
}
# These hold their subject: 値上げ is a rise in price.
COMPOUND_CHANGES = {
    **dict.fromkeys(_words("値上げ 値上がり 値上がる 値上げる"), ("価格", HIGHER)),
    **dict.fromkeys(_words("値下げ 値下がり 値下がる"), ("価格", LOWER)),
    **dict.fromkeys(_words("賃上げ ベースアップ"), ("賃金", HIGHER)),
    "増税": ("税", HIGHER),
    "買い控え": ("買い控え", ""),
    "減税": ("税", LOWER),
    "増収": ("売上", MORE),
    "減収": ("売上", LESS),
    "増益": ("利益", MORE),
    "減益": ("利益", LESS),
    "増産": ("生産", MORE),
    "減産": ("生産", LESS),
    "利上げ": ("金利", HIGHER),
    "利下げ": ("金利", LOWER),
    **dict.fromkeys(_words("不景気 不況"), ("景気", BAD)),
    "好景気": ("景気", GOOD),
    "インフレ": ("物価", HIGHER),
}

# These say only that something is so, or goes on.
OCCURS = _words(
    "有る 居る おる 御座る 為る 出来る 致す 成る 続く 続ける 継続 出る 起きる 起こる 生ずる "
    "生じる 発生 進む 進行 広がる 強まる 相次ぐ 目立つ 推移 転ずる 向かう 至る 陥る 繋がる "
    "結び付く 招く 重なる 加速 発出 発令 受ける 与える 及ぼす 行う 実施 見受ける 散見 窺う "
    "迎える 強いる 余儀 長引く 残る 留まる 次ぐ 接近 上陸 直撃 襲来 到来 通過"
)
# These say what someone thinks of it.
OPINIONS = _words(
    "思う 考える 見る 言う いえる 言える 感ずる 感じる 見込む 予想 予測 想定 想像 推測 "
    "期待 懸念 危惧 心配 望む 聞く 判断 発表 覚悟 捉える"
)
# Those that are worth keeping where nothing else is said of the subject.
ATTITUDES = _names({"期待": "望む 見込む", "懸念": "危惧 心配"})
CONTINUES = _words("続く 継続 推移")
# Alone, these name nothing.
VAGUE = _words("状況 状態 傾向 現状 流れ こと 物 もの 要因 理由 事情")
# After a clause, these add nothing to it.
FRAMES = _words(
    "こと 事 物 もの 所 ところ 訳 筈 状況 状態 傾向 基調 方向 見込み 見通し 予定 模様 様子 気配 "
    "兆し 兆候 可能性 恐れ 虞 場合 ケース 動き 流れ 要素 要因 材料 気 感 感じ 印象 声 話 現状 "
    "実情 形 結果 事態 面 部分 一方 日 気味 ムード 積もり 本音 意識 雰囲気 時期 季節 月 年 様 "
    "次第 程度 見方 意見 実感 期待感 "
    "環境 業況 局面 段階 必要 回答 とき 時"
)
# These add nothing after the name of an act either: 自粛ムード, キャンセルの可能性.
FRAMES_OF_ACTS = _words("傾向 雰囲気 ムード 気配 兆し 可能性 恐れ 見込み 予定")
# 旅行を控える人が増えた is about the travelling, and not about a number of people.
PEOPLE = _words(
    "人 方 客 消費者 企業 会社 店 店舗 取引先 事業所 事業者 世帯 家庭 ショップ 業者 メーカー"
)
# These strengthen the event that is their subject, and those deny it.
AFFIRMS = frozenset(
    (MORE, HIGHER, "多い", "大きい", "強い", "高い", "激しい", "顕著", "著しい", "深刻")
)
DENIES = frozenset(("困難", BAD, "少ない", "低い", "薄い", "乏しい"))
# 回復は厳しい denies a recovery, but 落ち込みが厳しい says how deep the fall is.
HARDSHIPS = frozenset(
    (
        *(word for word, name in CHANGES.items() if name in (LESS, LOWER, WORSE, BAD, IMPACT)),
        *_words("不足 品薄 逼迫 高騰 急騰 高止まり 値上がり 減収 減益 不景気 不況 インフレ"),
    )
) - _words("削減 縮小 半減 引き下げ")
# These need the noun before them: 客の動き, 予約の数.
DEPENDENT = _words(
    "動き 数 量 額 件数 状況 状態 環境 面 方 紐 ひも 出 足 価格 値段 見通し 度合い 水準 率 割合 "
    "内容 維持 流れ マインド 活動 移動 増加 減少 予測 動向 被害"
)

# Tried on the end of a subject, in this order.
_SUBJECTS = {
    "新型コロナウイルス": "(?:新型)?コロナ(?:ウイルス)?(?:感染症)?"
    "(?:禍|の?感染|の?感染状況|の状況|問題)?",
    "感染者数": "(?:感染|陽性)者の?数?",
    "消費税": "消費税(?:率|の?税)?|^消費の?税",
    "台風": "台風(?:の?(?:被害|災害))?",
    "来客数": "(?:来客|来店客|来店|入店客|買上客|買物客|入客|集客|来場者|来店者)の?数?"
    "|客の?数|客足|客の入り",
    "人出": "人出|人流|人通り|通行量|人の(?:動き|流れ|往来)",
    "売上": "売り?上げ?(?:高|額|金額)?",
    "販売量": "販売の?(?:量|数|数量|台数|点数)|売れ?行き",
    "受注": "(?:受注|注文)の?(?:量|数|件数|高|額|状況)?",
    "予約": "予約の?(?:数|件数|状況|の動き)?",
    "求人": "求人の?(?:数|件数)?",
    "利益": "利益|収益|利幅",
    "景気": "(?<![不好])景気の?(?:動向|状況)?|景況感?|^経済の?(?:状況|状態)?",
    "消費": "^(?:個人)?消費の?(?:動向|活動|動き)?|消費者の?動向",
    "消費意欲": "(?:消費|購買|購入)の?(?:意欲|マインド)|消費者の?(?:マインド|心理)",
    "節約志向": "節約(?:志向|意識|ムード)|生活防衛意識",
    "財布のひも": "財布の(?:ひも|紐)",
    "駆け込み需要": "駆け?込み(?:需要|購入|消費)?(?:の動き)?",
    "買い控え": "買い?控え(?:の動き)?",
    "客単価": "客単価",
    "物価": "物価",
    "原材料価格": "(?:原材料|原料|材料|資材)の?(?:価格|費|コスト|単価)",
    "燃料価格": "(?:燃料|燃油|ガソリン|軽油)の?(?:価格|費|代)",
    "電気料金": "電気(?:料金|代|料)(?:価格)?",
    "価格": "^(?:商品|販売|製品)?の?(?:価格|値段)",
    "賃金": "賃金|給料|給与",
    "コスト": "コスト|経費",
    "人手": "人手|人材|労働力",
    "先行き": "^(?:先行き|先|見通し|先の見通し|先行きの見通し)",
    "インバウンド": "インバウンド(?:客|需要)?|外国人(?:観光|旅行)?客|訪日客",
}
_SUBJECT = re.compile("|".join(f"({pattern})$" for pattern in _SUBJECTS.values()))
_SUBJECT_NAMES = list(_SUBJECTS)
# What a word stands for when it rises or falls: 客が減る, 原材料が高騰する.
MEASURES = {
    **dict.fromkeys(_words("客 お客 お客様 お客さん"), "来客数"),
    "販売": "販売量",
}
_HAS_A_PRICE = re.compile(
    "(?:原材料|原料|材料|資材|燃料|燃油|ガソリン|原油|エネルギー|食料品|食品|食材)$"
)
_LEVEL = re.compile("(?:[価率費金税代料格温力性欲感度圧]|コスト|マインド|志向|意識|リスク)$")
_AMOUNT = re.compile(
    "(?:[数量]|売上|受注|予約|求人|利益|需要|人出|消費|生産|収入|客|インバウンド)$"
)
_CONDITION = re.compile("(?:景気|業績|状況|環境|業況|市況)$")
_UP, _DOWN = (MORE, HIGHER, BETTER), (LESS, LOWER, WORSE)


@lru_cache(maxsize=8192)
def subject_name(written: str) -> str:
    found = _SUBJECT.search(written)
    return _SUBJECT_NAMES[found.lastindex - 1] if found and found.lastindex else written


def measure_of(subject: str, measure: str) -> str:
    """What rises in 原材料の値上げ and 消費税の増税. In 当店は値上げした, it is not the shop."""
    if measure == "価格" and _HAS_A_PRICE.search(subject):
        return subject_name(subject + measure)
    if measure == "税" and subject == "消費":
        return "消費税"
    return subject if measure in ("価格", "税") and _LEVEL.search(subject) else measure


@lru_cache(maxsize=8192)
def agreed(subject: str, change: str) -> tuple[str, str]:
    """One name for each direction: 売上 increases whether it grows, rises or recovers."""
    direction = _UP if change in _UP else _DOWN if change in _DOWN else None
    if direction or change in ("多い", "少ない"):
        subject = MEASURES.get(subject, subject)
    if not direction:
        return subject, change
    amount, level, condition = direction
    if change == level and _HAS_A_PRICE.search(subject):
        subject = subject_name(subject + "価格")
    if _CONDITION.search(subject):
        return subject, condition
    if _AMOUNT.search(subject):
        return subject, amount
    # Costs that worsen go up, so only an appetite's direction follows from better or worse.
    is_plain = change != condition or subject == "消費意欲"
    return subject, level if is_plain and _LEVEL.search(subject) else change
