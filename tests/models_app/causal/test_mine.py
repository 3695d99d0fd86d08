"""All sentences here are fictional."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.causal.mine import mine, mine_contrasts, mined_rows
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.pairs import CONNECTIVES
from tests.models_app.causal.fiction import corpus, pairs_in


def wording(text):
    return ["|".join(astuple(pair)) for pair in pairs_in(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨が降ったので、試合は中止になった。", "雨が降った|ので|試合は中止になった"),
        ("静かなのでよく眠れた。", "静かな|ので|よく眠れた"),
        ("道が狭いから車は通れない。", "道が狭い|から|車は通れない"),
        ("今日は休みですから、家にいます。", "今日は休みです|から|家にいます"),
        ("駅から遠いから、家賃が安い。", "駅から遠い|から|家賃が安い"),
        ("橋が壊れたため、遠回りをした。", "橋が壊れた|ため|遠回りをした"),
        ("本を買うために町へ出た。", "本を買う|ために|町へ出た"),
        ("橋が壊れた為、遠回りをした。", "橋が壊れた|為|遠回りをした"),
        ("祭りがあるためにぎわっている。", "祭りがある|ため|にぎわっている"),
        ("練習したからこそ、勝てた。", "練習した|から|勝てた"),
        ("疲れていたためか、すぐに眠った。", "疲れていた|ため|すぐに眠った"),
        ("勝つためには、練習が要る。", "勝つ|ために|練習が要る"),
        ("危ないからという理由で中止した。", "危ない|から|中止した"),
        ("しかし、雪が深いので、戻った。", "雪が深い|ので|戻った"),
        ("出かけたが、雪が深いので戻った。", "雪が深い|ので|戻った"),
        ("彼は「寒いので帰る」と言った。", "寒い|ので|帰る"),
        ("「急げ」と言われたので走った。", "「急げ」と言われた|ので|走った"),
        (
            "雨が長く降り続いたの\r\n　で、川の水が増えた。",
            "雨が長く降り続いた|ので|川の水が増えた",
        ),
        ("天気\n\n雨が降ったので休んだ。", "雨が降った|ので|休んだ"),
    ],
)
def test_a_link_between_clauses_is_mined(text, expected):
    assert wording(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "東の港から船が出る。",
        "みなさんから手紙が届いた。",
        "手を洗ってから食べる。",
        "本を読んでから寝る。",
        "これから雨が降る。",
        "辛いからしを付けた。",
        "雨が降るのではないか。",
        "こうして町ができたのである。",
        "買ったのではなく、借りた。",
        "誰が来たのでしょうか。",
        "古いもので間に合わせた。",
        "遅れたのは雨が降ったからだ。",
        "雨が降ったからかもしれない。",
        "安いからといって買わない。",
        "小さな店だからこその良さがある。",
        "子供のために絵本を買った。",
        "走るための靴を買った。",
        "深いため息をついた。",
        "だから、行かなかった。",
        "雨が降ったので。",
    ],
)
def test_the_same_letters_doing_another_job_are_not(text):
    assert mine(text) == []


def test_a_chain_gives_one_pair_a_link():
    assert wording("雪が降ったため、道が凍ったので、バスが遅れた。") == [
        "雪が降った|ため|道が凍った",
        "道が凍った|ので|バスが遅れた",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("私は、雨が降ったので、家で休んだ。", "雨が降った|ので|家で休んだ"),
        ("今月は、雨が多いので、客が減った。", "今月は、雨が多い|ので|客が減った"),
        ("この橋は古いので、渡れない。", "この橋は古い|ので|渡れない"),
        ("雨が降ったが試合があったので出かけた。", "試合があった|ので|出かけた"),
        ("雪なので、彼は「中止だ。残念だ」と言った。", "雪な|ので|彼は「中止だ。残念だ」と言った"),
        ("彼は「寒い。雪なので中止だ。残念だ」と言った。", "雪な|ので|中止だ"),
        (
            "雨なので、濡れた服を乾かすために、火をたいた。",
            "雨な|ので|濡れた服を乾かすために、火をたいた",
        ),
    ],
)
def test_clauses_end_where_the_grammar_says(text, expected):
    assert wording(text)[0] == expected


@pytest.mark.parametrize(
    ("name", "text", "expected", "lookalike"),
    [
        (
            "ことから",
            "水が多いことから、船を止めた。",
            "水が多い|ことから|船を止めた",
            "できることから始める。",
        ),
        ("せいで", "寝坊したせいで遅れた。", "寝坊した|せいで|遅れた", "寝坊したせいではない。"),
        (
            "おかげで",
            "晴れたおかげか、客が来た。",
            "晴れた|おかげか|客が来た",
            "晴れたおかげです。",
        ),
        (
            "ものだから",
            "寒いものだから、休んだ。",
            "寒い|ものだから|休んだ",
            "私のものだから、返して。",
        ),
        (
            "そのため",
            "雪が降った。このため、遅れた。",
            "雪が降った|このため|遅れた",
            "勝ちたい。そのためには走る。",
        ),
        (
            "その結果",
            "毎日走った。その結果、勝てた。",
            "毎日走った|その結果|勝てた",
            "調べた。その結果を示す。",
        ),
        ("て", "雪が降って、道が凍った。", "雪が降っ|て|道が凍った", "雪について書いている。"),
        (
            "adjacent",
            "雪が降った。\n道が凍った。",
            "雪が降った||道が凍った",
            "雪だ。しかし暑い。\n\n春が来た。",
        ),
    ],
)
def test_a_further_connective_is_mined_only_when_it_is_switched_on(name, text, expected, lookalike):
    assert ["|".join(astuple(found.pair(text))) for found in mine(text, [name])] == [expected]
    assert len(mine(text, CONNECTIVES)) == 1
    assert name not in {found.pair(text).family for found in mine(text)}
    assert mine(lookalike, [name]) == []


def test_offsets_count_code_points():
    (found,) = mine("晴れ。𠮷田さんは雨が降ったので休んだ。")
    assert astuple(found) == ((3, 19), (8, 13), (13, 15), (15, 18))


def test_contrasts_are_mined_apart():
    text = "雨が降ったが、試合は続いた。"
    assert mine(text) == []
    assert [found.pair(text).connective for found in mine_contrasts(text)] == ["が"]


@pytest.mark.parametrize("filler", ["山", "あ", "\ufdfa", "a", "「", "\0"])
def test_a_line_far_beyond_the_taggers_limit_is_mined(filler):
    (pair,) = pairs_in(filler * 100_000 + "雨が降ったので道が濡れた" + filler * 100_000)
    assert pair.cause.endswith("雨が降った")
    assert max(len(pair.cause), len(pair.effect)) <= LONGEST_CLAUSE


def test_threads_mine_alike():
    texts = corpus()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(mine, texts)) == [mine(text) for text in texts]


PIECES = st.sampled_from(
    [
        *("雨が降ったので", "道が狭いから", "本を買うために", "壊れた為", "休んだ", "行ったが、"),
        *("の", "で", "か", "こそ", "と", "また、", "𠮷", "葛\U000e0100", "ｶﾞ", "㍿", "\ud800"),
        *("。そのため", "寒いものだから", "遅れたせいで", "走って", "私は"),
        *(
            "大雪により",
            "台風の影響で",
            "故障による",
            "増税を受け",
            "減ることで",
            "新聞によると",
            "し、",
        ),
        *("雪《ゆき》", "[1]", "［＃注］", "\u3099", "（注記）", "ため", " #印"),
        *"、。「」（）！ 　\n\r,.",
    ]
)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(PIECES | st.text(max_size=2), min_size=3, max_size=30).map("".join))
def test_spans_lie_in_order_within_their_sentence(text):
    every = mine(text, CONNECTIVES)
    assert [found.connective for found in every] == sorted({found.connective for found in every})
    for found in every:
        edges = [found.sentence[0], *found.cause, *found.connective, *found.effect]
        edges += [found.sentence[1], len(text)]
        assert edges == sorted(edges)
        pair = found.pair(text)
        assert pair.family
        assert all(clause and clause == clause.strip() for clause in (pair.cause, pair.effect))
    wide = mine(text, CONNECTIVES, trimmed=False)
    assert [found.connective for found in wide] == [found.connective for found in every]
    rows = mined_rows(CONNECTIVES, [(1, text)])
    assert [(row["cause"], row["connective"], row["effect"]) for row in rows] == [
        astuple(found.pair(text)) for found in every
    ]


@settings(derandomize=True, deadline=None)
@given(st.integers(12, 40), st.sampled_from(["\n", "\r\n", "\n  "]))
def test_hard_wraps_change_no_pair(width, wrap):
    text = "".join(corpus()[::100])
    wrapped = wrap.join(text[start : start + width] for start in range(0, len(text), width))
    assert pairs_in(wrapped) == pairs_in(text) != []
