import pytest

from annotate.actions.refusals import Refusal
from annotate.tasks.gist.wording.read_gist import read_spans

TEXT = "𠮷田さんは雨が降ったので\n葛\U000e0100城で休んだ。"


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ([[5, 10]], ["雨が降った"]),
        ([[7, 16], [5, 9]], ["雨が降ったので\n葛\U000e0100城"]),
        ([[13, 14]], ["葛\U000e0100"]),
        ([[14, 16]], ["葛\U000e0100城"]),
    ],
)
def test_spans_count_code_points_merge_and_keep_characters_whole(sent, stored):
    assert [TEXT[start:end] for start, end in read_spans(TEXT, sent)] == stored


@pytest.mark.parametrize("sent", [[], [[12, 13]]])
def test_nothing_or_white_space_means_no_gist(sent):
    assert read_spans(TEXT, sent) == []


@pytest.mark.parametrize(
    "sent",
    [
        *(None, "0,5", {}, [3], [[1]], [[1, 2, 3]], [[2, 2]], [[3, 1]], [[-1, 2]], [[0, 99]]),
        *([[0.0, 2]], [[False, True]], [["0", "2"]], [[0, 1]] * 5001),
    ],
    ids=lambda sent: str(sent)[:20],
)
def test_bad_spans_are_refused(sent):
    with pytest.raises(Refusal, match="span"):
        read_spans(TEXT, sent)
