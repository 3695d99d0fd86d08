"""The judgments of an experiment, kept apart as training, development and test sets."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Self

from models_app.digests import exact_digest, wording_digest
from models_app.gist.evaluation.measures import official_spans
from models_app.gist.examples import Example
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span


@dataclass(frozen=True)
class ExperimentData:
    # Each by wording digest.
    train: Mapping[str, Example]
    dev: Mapping[str, Example]
    test: Mapping[str, Example]

    @classmethod
    def of(
        cls,
        train: Iterable[Example],
        dev: Iterable[Example],
        test: Iterable[Example],
        hold_out: int = 0,
    ) -> Self:
        """A judgment given twice is kept for the later use. `hold_out` of `train` join `test`."""
        taught, tuned, tested = _by_digest(train), _by_digest(dev), _by_digest(test)
        # Digests are as good as a shuffle, and the same for every seed.
        tested |= dict(list(taught.items())[:hold_out])
        if not tested:
            raise Problem(gettext_noop("There is no judgment with an official gist to test on."))
        # A gist that was not found still counts in the test, but would teach that there is none.
        tuned = {key: one for key, one in tuned.items() if one.spans and key not in tested}
        apart = tested.keys() | tuned.keys()
        taught = {key: one for key, one in taught.items() if one.spans and key not in apart}
        return cls(taught, tuned, tested)

    def sample(self, size: int | None, seed: int) -> list[Example]:
        """With one seed, each size holds the smaller ones, as approvals would pile up."""
        examples = list(self.train.values())
        random.Random(seed).shuffle(examples)
        return examples[:size]

    @cached_property
    def truth(self) -> list[list[Span]]:
        return [official_spans(example.text, example.gist) for example in self.test.values()]

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        return {
            name: exact_digest(repr([astuple(example) for example in getattr(self, name).values()]))
            for name in ("train", "dev", "test")
        }


def _by_digest(examples: Iterable[Example]) -> dict[str, Example]:
    return dict(sorted({wording_digest(example.text): example for example in examples}.items()))
