import json

import pytest
from django.core.management import call_command

from tests.agreement import two_people
from tests.agreement.tables import from_contingency, from_counts, long_rows, summary_of
from tests.support.real_data import real_data

LAYOUTS = {
    "contingency": from_contingency,
    "subjects x raters": list,
    "subjects x category counts": from_counts,
}


@pytest.fixture
def cases():
    found = json.loads(real_data("agreement/known_answers.json").read_text(encoding="utf-8"))
    assert found
    return found


def as_printed(figure):
    """Equal to the published figure in every digit that it gives."""
    return pytest.approx(figure, abs=0.51 * 10 ** -len(str(figure).partition(".")[2]))


def test_every_published_value_is_reproduced(cases):
    for case in cases:
        summary = summary_of(LAYOUTS[case["layout"]](case["data"]), single_labels=True)
        for name, figure in case["expected"].items():
            found = getattr(summary, "observed" if name == "percent" else name)
            assert found.value == as_printed(figure), (case["name"], name)


def test_contingency_tables_give_the_published_kappa(cases):
    for case in cases:
        if case["layout"] == "contingency":
            assert two_people.cohen(case["data"]).value == as_printed(case["expected"]["cohen"])


def test_the_command_gives_the_same_values(cases, tmp_path, capsys):
    for case in cases:
        rows = [("item", "annotator", "label"), *long_rows(LAYOUTS[case["layout"]](case["data"]))]
        path = tmp_path / "labels.csv"
        path.write_text("".join("{},{},{}\n".format(*row) for row in rows))
        call_command("agreement", str(path), "--json", "--single-labels")
        written = json.loads(capsys.readouterr().out)
        for name, figure in case["expected"].items():
            found = written["observed"] if name == "percent" else written[name]["value"]
            assert found == as_printed(figure), (case["name"], name)
