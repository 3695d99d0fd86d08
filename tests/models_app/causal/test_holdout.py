"""All sentences here are fictional."""

import pytest

from models_app.causal.holdout import may_be_set_aside

TEXTS = [f"第{number}便は霧が出たので欠航した。" for number in range(3000)]


@pytest.mark.parametrize(
    ("families", "share"),
    [({"ので"}, 0.25), ({"ため"}, 0.25), ({"から", "ため"}, 0.6), (set(), 0), ({""}, 0)],
)
def test_the_rarest_connective_decides_the_share(families, share):
    chosen = sum(may_be_set_aside(text, families) for text in TEXTS)
    assert chosen / len(TEXTS) == pytest.approx(share, rel=0.1)


def test_a_copy_laid_out_differently_shares_its_fate():
    for text in TEXTS[:50]:
        copy = text.replace("は", "は\r\n　").replace("1", "１")
        assert may_be_set_aside(copy, {"ので"}) == may_be_set_aside(text, {"ので"})
