"""Groups items of like length, so that little of a batch is padding."""

from collections.abc import Sequence

import numpy as np


def batches_by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Indices in batches of like length, longest first, each at most `budget` once padded.

    An item longer than the budget makes a batch alone.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batches and (len(batches[-1]) + 1) * lengths[batches[-1][0]] <= budget:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def shuffled_batches(
    lengths: Sequence[int], size: int, chance: np.random.Generator
) -> list[list[int]]:
    """Of roughly like length, so that little is padding, but different in every epoch."""
    order = np.argsort(lengths * chance.uniform(0.7, 1.4, len(lengths))).tolist()
    return [order[at : at + size] for at in chance.permutation(range(0, len(order), size))]
