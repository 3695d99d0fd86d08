import numpy as np

from models_app.neural.batches import batches_by_length, shuffled_batches


def test_batches_hold_like_lengths_within_the_budget():
    assert batches_by_length([2, 50, 5, 2, 4, 3], 10) == [[1], [2, 4], [5, 0, 3]]
    assert batches_by_length([], 10) == []


def test_shuffled_batches_hold_every_item_once_and_differ_by_epoch():
    chance = np.random.default_rng(0)
    first, second = (shuffled_batches(list(range(10, 33)), 4, chance) for _ in range(2))
    assert sorted(index for batch in first for index in batch) == list(range(23))
    assert max(map(len, first)) == 4
    assert first != second
