import pytest

from annotate.formats import limits
from annotate.formats.label_words import fold_name
from annotate.management.label_files import GivenLabel
from annotate.management.label_table import LabelTable, code_labels
from models_app.problems import Problem


def filled(*rows, **options):
    table = LabelTable(**options)
    records = (GivenLabel(*(*row, "")[:4], f"f:{line}") for line, row in enumerate(rows, 1))
    return table, [str(problem) for record in records if (problem := table.add(record))]


@pytest.mark.parametrize(("a", "b"), [("1.1", "1.10"), ("007", "7"), ("1", "1,000"), ("-1", "1")])
def test_different_names_stay_different(a, b):
    assert fold_name(a) != fold_name(b)


def test_no_answer_is_missing_and_counted_apart():
    words = ["", "n/a", "skip", "bad_split", "none"]
    table, _ = filled(*((str(item), "an", word) for item, word in enumerate(words)))
    assert [record.label for record in table.records()] == ["none"]
    assert table.left_out == dict.fromkeys(words[:4], 1)


def test_the_missing_labels_can_be_chosen():
    table, _ = filled(("1", "an", "n/a"), ("2", "an", "unsure"), missing=["Unsure"])
    assert [record.label for record in table.records()] == ["n/a"]


def test_a_repeated_label_counts_once_and_a_contradicted_one_not_at_all():
    table, (problem,) = filled(
        ("1", "an", "yes"), ("1", "an", "yes"), ("2", "an", "yes"), ("2", "an", "no")
    )
    assert [record.item for record in table.records()] == ["1"]
    assert problem.startswith("f:4: an gave item 2 another label at f:3.")


def test_items_may_be_numbered_afresh_in_each_cluster():
    table, problems = filled(("1", "an", "yes", "a"), ("1", "an", "no", "b"), ("2", "an", "no"))
    assert code_labels(table.records()) == ([0, 1], [0, 0], [0, 1], [0, 1])
    assert problems == ['f:3: give "cluster" in every row or in none (see f:1).']


def test_free_text_is_not_taken_for_labels():
    with pytest.raises(Problem, match="f:101: there are more than 100 different labels"):
        filled(*((str(item), "an", f"comment {item}") for item in range(200)))


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LABELS", 3)
    with pytest.raises(Problem, match="f:4: the table holds more than 3 labels"):
        filled(*((str(item), "an", "yes") for item in range(9)))
