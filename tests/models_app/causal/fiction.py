"""Fictional Japanese text, written for these tests. It describes no real event."""

from itertools import cycle, product

from models_app.causal.holdout import may_be_set_aside
from models_app.causal.mine import mine
from models_app.causal.pairs import Labelled, Pair

PLACES = [side + spot for side, spot in product("東西南北", ("の港町", "の山村", "の市場", "の島"))]
EVENTS = ["大雨が続いた", "強風が吹いた", "橋が壊れた", "霧が深かった", "燃料が高かった"]
OUTCOMES = ["客足が遠のいた", "船が遅れてしまった", "売上が落ち込んだ", "祭りが延期された"]
AIMS = ["観光客を呼び込む", "古い街並みを守る"]
STEPS = ["新しい地図を配った", "寄付を募り始めた"]


def corpus():
    causes = product(PLACES, EVENTS, ("ので", "ため"), OUTCOMES)
    texts = [f"{place}で{event}{link}、{outcome}。" for place, event, link, outcome in causes]
    texts += [f"{at}に{aim}ために、{step}。" for at, aim, step in product(PLACES, AIMS, STEPS)]
    views = cycle(product(PLACES, PLACES))
    return [
        text + "{}より{}を眺めると、人影はまばらだった。".format(*next(views)) for text in texts
    ]


def pairs_in(text):
    return [found.pair(text) for found in mine(text)]


def is_set_aside(text):
    return may_be_set_aside(text, {pair.family for pair in pairs_in(text)})


def labelled_by_outcome(places):
    """A guideline that no grammar cue gives away: only a delay counts."""
    return [
        Labelled(Pair(f"{place}で{event}", "ので", outcome), outcome in OUTCOMES[1::2])
        for place, event, outcome in product(places, EVENTS, OUTCOMES)
    ]
