"""The paragraph of method says only what was done."""

from types import SimpleNamespace

import pytest

from annotate.models import Item
from annotate.tasks.causal.results import method
from models_app.models import ModelVersion


@pytest.mark.django_db
@pytest.mark.parametrize("people", [0, 1, 2])
def test_agreement_and_settlement_need_two_annotators(people):
    imported = SimpleNamespace(number=1, imported_by_id=1, items=Item.objects.none())
    pairs = [
        SimpleNamespace(family="ため", causal=causal, answers=dict.fromkeys(range(people), causal))
        for causal in (True, False, True, False)
    ]
    said = " ".join([*method.describe_set(imported, pairs), method.TESTS])
    assert ("jackknife" in said) == ("settlement" in said) == (people == 2)


def test_a_quick_update_names_its_base_and_its_labels():
    update = ModelVersion(number=3, details={"builds_on": 1, "labels": 30})
    [said] = method.describe_versions([update], [])
    assert "3 (a quick update of version 1 on 30 labels)" in said
