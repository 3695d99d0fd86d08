"""What quick updates and the gate do for a team that labels one item after another.

    RIYU_REAL_DATA=... python -m benchmarks.simulated_team [--gist-starter DIR] [--seeds N]

After every ten labels an update is fitted and judged as in a project, and the model in use is
scored on other items. No full training runs. The gist starter must have been built without the
interpretations and the quotations; if none is given, one is trained on supreme_train. Exits with 1
if a target is missed.
"""

import argparse
import gzip
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from benchmarks.causal_learning import CHANGE
from models_app.causal.holdout import may_be_set_aside
from models_app.causal.likeness import likeness
from models_app.causal.mine import mine
from models_app.causal.model import starter as causal_starter
from models_app.causal.pairs import Pair
from models_app.causal.updater import CausalUpdater, labelled_pair
from models_app.gist.examples import Example
from models_app.gist.model import GistModel
from models_app.gist.updater import GistUpdater, labelled_sentences
from models_app.updates.correction import Correction
from models_app.updates.evidence import Evidence, JudgedLabel, Marks
from models_app.updates.features import LabelledFeatures
from models_app.updates.updater import FittedUpdate, Updater, UpdateState
from tests.models_app.causal import real_pairs
from tests.models_app.gist.real_judgments import read_set

LABELS, STEP = 200, 10
UNREAD = range(30, 80)
NO_GIST_ANSWERS = 18
ROUTINE = {"income tax suits": re.compile("綜合所得稅事件")}
LEAST_GAIN = 0.05
MOST_LOSS = {"careful": 0.01, "every tenth wrong": 0.02, "50 unread": 0.02}


@dataclass
class Team:
    updater: Updater[Any]
    starter: Any
    recent: list[LabelledFeatures] = field(default_factory=list)
    state: UpdateState = field(default_factory=UpdateState)
    in_use: FittedUpdate = field(default=FittedUpdate(Correction(), UpdateState(), {}))
    versions_used: int = 0

    def marks(self, one: LabelledFeatures) -> Marks:
        shift = self.in_use.state.shifts.get(one.features.category, 0)
        return self.updater.marks(
            self.starter, one, self.in_use.correction.log_odds(one.features) + shift
        )

    def proposal(self, one: LabelledFeatures) -> np.ndarray:
        shift = self.in_use.state.shifts.get(one.features.category, 0)
        cut = getattr(self.starter, "threshold", 0.5)
        return self.in_use.correction.log_odds(one.features) + shift >= np.log(cut / (1 - cut))

    def score(self, others: Sequence[LabelledFeatures]) -> float:
        earned, possible, _ = np.sum([self.marks(one) for one in others], axis=0)
        return float(earned / possible)

    def learn(self, labels: Sequence[LabelledFeatures]) -> None:
        self.recent += labels
        if count := self.updater.count_to_absorb(len(self.recent)):
            self.state = self.updater.absorb(self.recent[:count], self.state)
            del self.recent[:count]
        fitted = self.updater.fit(self.starter, self.recent, self.state)
        self.state = fitted.state
        judged = [
            JudgedLabel(
                fitted.marks[one.name],
                self.in_use.marks.get(one.name) or self.marks(one),
                self.updater.marks(self.starter, one, one.features.log_odds),
                proposed_by_in_use=one.name not in self.in_use.marks,
            )
            for one in self.recent
        ]
        evidence = Evidence.of(judged)
        if not (evidence.is_worse_than_in_use or evidence.is_worse_than_starter):
            self.in_use, self.versions_used = fitted, self.versions_used + 1


def wrong(one: LabelledFeatures, chance: Random) -> LabelledFeatures:
    """The other answer for a pair; for a judgment, three sentences in a row taken at random."""
    if len(one.truth) == 1:
        return replace(one, truth=~one.truth)
    start, at = chance.randrange(len(one.truth)), np.arange(len(one.truth))
    return replace(one, truth=(start <= at) & (at < start + 3))


def changes(team: Team, items: list[LabelledFeatures], manner: str, seed: int) -> list[float]:
    """The score of the model in use after each ten labels, less the starter's."""
    chance = Random(seed)
    order = chance.sample(items, len(items))
    others, found = order[LABELS : LABELS + 1000], []
    before = team.score(others)
    for start in range(0, LABELS, STEP):
        labels = order[start : start + STEP]
        if manner == "every tenth wrong":
            labels[-1] = wrong(labels[-1], chance)
        if manner == "50 unread" and start in UNREAD:
            labels = [replace(one, truth=team.proposal(one)) for one in labels]
        in_use = team.in_use
        team.learn(labels)
        found.append(found[-1] if found and team.in_use is in_use else team.score(others) - before)
    return found


def judgments(starter: GistModel, examples: Sequence[Example]) -> list[LabelledFeatures]:
    features = GistUpdater().features(starter, [example.text for example in examples])
    numbered = enumerate(zip(features, examples, strict=True))
    return [labelled_sentences(str(at), one, example) for at, (one, example) in numbered if one]


def gist_sets(starter: GistModel) -> Iterator[tuple[str, list[LabelledFeatures]]]:
    interpretations = Random(0).sample(read_set("interpretations"), 450)
    yield "interpretations", judgments(starter, [one.example for one in interpretations])
    quoted = [*read_set("quoted_train"), *read_set("quoted_test")]
    civil = [one.example for one in quoted if one.gist and one.category.endswith("civil")]
    yield "civil quotations", judgments(starter, civil)


def unseen_pairs() -> Iterator[Pair]:
    """Of the documents that no bootstrap trains on."""
    seen = set()
    for text in real_pairs.texts(real_pairs.data_folder(), real_pairs.CORPORA[0]):
        pairs = [found.pair(text) for found in mine(text)]
        if may_be_set_aside(text, {pair.family for pair in pairs}):
            yield from (pair for pair in pairs if likeness(pair) not in seen)
            seen.update(map(likeness, pairs))


def pair_sets() -> Iterator[tuple[str, list[LabelledFeatures]]]:
    """Pairs that the starter never saw, under two made-up guidelines."""
    pairs = list(islice(unseen_pairs(), 1200))
    features = CausalUpdater().features(causal_starter(), pairs)
    guidelines = {
        "pairs whose effect must be a change": lambda pair: bool(CHANGE.search(pair.effect)),
        "pairs whose effect must be no forecast": lambda pair: (
            not re.search("予想|見込|思|だろう|期待|考え|みられ|懸念|可能性", pair.effect)
        ),
    }
    for title, rule in guidelines.items():
        both = zip(pairs, features, strict=True)
        yield title, [labelled_pair(pair.key, one, rule(pair)) for pair, one in both if one]


def report_team(title: str, team: Team, items: list[LabelledFeatures], seeds: int) -> bool:
    met = True
    for manner, most_loss in MOST_LOSS.items():
        teams = [Team(team.updater, team.starter) for _ in range(seeds)]
        runs = np.array([changes(one, items, manner, seed) for seed, one in enumerate(teams)])
        last, used = runs[:, -1], np.mean([one.versions_used for one in teams])
        met &= runs.min() >= -most_loss and (manner != "careful" or last.min() >= LEAST_GAIN)
        print(
            f"| {title} | {manner} | {team.score(items):.3f} | {last.mean():+.3f} "
            f"| {last.min():+.3f} | {runs.min():+.3f} | {used:.0f} |",
            flush=True,
        )
    return met


def report_no_gist(starter: GistModel, seeds: int) -> bool:
    path = Path(os.environ["RIYU_REAL_DATA"]) / "judgments" / "unlabelled.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    with_gists = judgments(starter, [one.example for one in read_set("supreme_dev")])
    met = True
    for title, phrase in ROUTINE.items():
        alike = [text for text in texts if phrase.search("".join(text.split()))][:70]
        routine = judgments(starter, [Example(text, []) for text in alike])
        untaught = Team(GistUpdater(), starter)
        proposed = [one for one in routine if untaught.proposal(one).any()]
        for seed in range(seeds):
            order, team = Random(seed).sample(proposed, len(proposed)), Team(GistUpdater(), starter)
            team.learn(order[:STEP])
            team.learn(order[STEP:NO_GIST_ANSWERS])
            others = order[NO_GIST_ANSWERS:]
            left = sum(team.proposal(one).any() for one in others)
            change = team.score(with_gists) - untaught.score(with_gists)
            print(f"{title}: {left} of {len(others)} proposals left; supreme_dev {change:+.3f}")
            met &= left <= len(others) / 2
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gist-starter", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", choices=["gists", "pairs", "no-gist"])
    options = parser.parse_args()
    met = []
    print("| Items | Team | Starter | Mean change | Least change | Worst ever | Versions used |")
    print("|---" * 7 + "|")
    if options.only in (None, "pairs"):
        team = Team(CausalUpdater(), causal_starter())
        met += [report_team(title, team, items, options.seeds) for title, items in pair_sets()]
    if options.only != "pairs":
        if options.gist_starter:
            starter = GistModel.load(options.gist_starter)
        else:
            starter = GistModel.fit(one.example for one in read_set("supreme_train"))
        if options.only != "no-gist":
            team = Team(GistUpdater(), starter)
            sets = gist_sets(starter)
            met += [report_team(title, team, items, options.seeds) for title, items in sets]
        if options.only != "gists":
            met.append(report_no_gist(starter, options.seeds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
