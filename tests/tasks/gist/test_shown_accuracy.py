from annotate.tasks.gist.shown_accuracy import shown_accuracy
from models_app.models import ModelVersion

SCORES = {"precision": 0.7, "recall": 0.8, "f1": 0.75}
CURVE = [[0.5, 0.7, 0.8]]


def version(categories, **details):
    details |= {"kinds": categories, "recall_threshold": 0.3, "measured_on": 9, "curve": CURVE}
    return ModelVersion(recipe="fast", seed=0, fingerprint="", scores=SCORES, details=details)


def test_only_a_measured_kind_has_figures_and_only_the_cards_own_has_the_curve():
    accuracy = {
        "supreme/criminal": {"judgments": 9, "labels": "official", **SCORES},
        "supreme/civil": {"judgments": 20, "labels": "quoted", "average_precision": 0.7},
        "high/civil": {"judgments": 5, "labels": "given", "precision": 0.2, "recall": 0.4},
    }
    measured = version([*accuracy, "district/civil"], accuracy=accuracy)
    assert shown_accuracy(measured, "supreme/criminal")["curve"] == CURVE
    lower = shown_accuracy(measured, "high/civil")
    assert (lower["precision"], lower["curve"]) == (0.2, [])
    assert shown_accuracy(measured, "supreme/civil") is None
    assert shown_accuracy(measured, "district/civil") is None


def test_an_earlier_version_has_figures_only_if_it_knew_one_kind():
    assert shown_accuracy(version(["supreme/criminal"]), "supreme/criminal")["curve"] == CURVE
    assert shown_accuracy(version(["supreme/criminal", "high/civil"]), "high/civil") is None
