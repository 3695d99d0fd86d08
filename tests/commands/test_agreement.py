from tests.agreement.tables import FORTY_SHARED, THOUSAND_SINGLE, from_contingency, long_rows
from tests.formats.samples import delimited, saved


def table(folder, ratings, name="labels.csv"):
    return saved(folder, delimited([("item", "annotator", "label"), *long_rows(ratings)]), name)


def test_json_holds_every_figure(riyu, tmp_path):
    done = riyu("agreement", table(tmp_path, from_contingency([[4, 1], [2, 3]])), "--json")
    (found,) = done.rows
    assert (done.status, found["items"], found["observed"]) == (0, 10, 0.7)
    assert found["cohen"]["value"] == 0.4
    for name in ("observed_interval", "cohen", "fleiss", "alpha", "ac1"):
        assert found[name]["low"] < found[name]["value"] < found[name]["high"]
    assert (found["labels"], found["reasons"]) == ({"0": 11, "1": 9}, {})


def test_items_with_one_label_count_only_with_the_option_and_the_output_says_so(riyu, tmp_path):
    path = table(tmp_path, from_contingency(FORTY_SHARED) + THOUSAND_SINGLE)
    usual, gwet = riyu("agreement", path).out, riyu("agreement", path, "--single-labels").out
    assert "Fleiss' kappa         0.621" in usual and "Gwet's AC1            0.675" in usual
    assert "Fleiss' kappa         0.107" in gwet and "Gwet's AC1            0.782" in gwet
    assert "AC1: 1,000" in gwet and "one label" not in usual


def test_skew_is_noted_beside_ac1(riyu, tmp_path):
    out = riyu("agreement", table(tmp_path, from_contingency([[18, 1], [1, 0]]))).out
    assert "Cohen's kappa        -0.053" in out and "Gwet's AC1            0.890" in out
    assert "skew" in out


def test_an_undefined_value_is_null_and_says_why(riyu, tmp_path):
    path = table(tmp_path, [[1, 1]] * 20)
    (found,) = riyu("agreement", path, "--json").rows
    assert (found["observed"], found["cohen"]) == (1, None)
    assert "same label" in found["reasons"]["cohen"]
    assert f"undefined: {found['reasons']['cohen']}" in riyu("agreement", path).out


def test_skipped_items_are_not_shared(riyu, tmp_path):
    done = riyu("agreement", table(tmp_path, [["yes", "skip"], [None, "no"]]), "--json")
    (found,) = done.rows
    assert (done.status, found["items"], found["missing"]) == (0, 0, {"skip": 1})
    assert [found[name] for name in ("observed", "cohen", "fleiss", "alpha", "ac1")] == [None] * 5
    assert set(found["reasons"].values()) == {"No shared items"}


def test_a_file_for_each_person(riyu, tmp_path):
    first = table(tmp_path, [["a", None], ["b", None], ["?", None]], "first.csv")
    second = table(tmp_path, [[None, "a"], [None, "b"], [None, "b"]], "second.csv")
    (found,) = riyu("agreement", first, second, "--json", "--missing", "?").rows
    assert (found["items"], found["cohen"]["value"]) == (2, 1)


def test_clusters_are_resampled_whole(riyu, tmp_path):
    rows = [(*row, row[0] // 10) for row in long_rows(from_contingency([[40, 10], [20, 30]]))]
    found = {}
    for column in ("cluster", "note"):
        path = saved(tmp_path, delimited([("item", "annotator", "label", column), *rows]))
        (found[column],) = riyu("agreement", path, "--json").rows
    assert (found["cluster"]["clusters"], found["note"]["clusters"]) == (10, None)
    assert found["cluster"]["cohen"]["value"] == found["note"]["cohen"]["value"]
    assert found["cluster"]["cohen"]["low"] < found["note"]["cohen"]["low"]


def test_good_rows_are_measured_and_bad_ones_named(riyu, tmp_path):
    saved(tmp_path, "item,annotator,label\n1,a,x\n1,b,x\n2,,x\n")
    done = riyu("agreement", "in.txt", "--json")
    assert (done.status, done.rows[0]["items"]) == (1, 1)
    assert done.err == 'in.txt:4: "annotator" is empty.\n'


def test_an_unreadable_file_gives_no_figures(riyu):
    done = riyu("agreement", "absent.csv", "--json")
    assert (done.status, done.out) == (1, "") and "absent.csv cannot be opened" in done.err
