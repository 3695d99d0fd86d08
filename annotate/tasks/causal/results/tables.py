"""The tables of the results for a paper."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from annotate.agreement.classifiers import holm, mcnemar, paired_difference
from annotate.agreement.coefficients import Summary, summarise
from annotate.agreement.means import proportion
from annotate.formats.paper_tables import PaperTable
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.reasons import Reason
from annotate.tasks.causal.results.findings import Findings
from annotate.tasks.causal.results.scored_set import ScoredModel, SettledPair

Pairs = Sequence[SettledPair]
ROMANISED = {
    **{"から": "kara", "ので": "node", "ため": "tame", "て": "te"},
    **{"ものだから": "mono dakara", "せいで": "sei de", "おかげで": "okage de"},
    **{"により": "ni yori", "によって": "ni yotte", "による": "ni yoru", "ことで": "koto de"},
    **{"の影響で": "no eikyou de", "を受けて": "o ukete", "に伴い": "ni tomonai"},
    **{"のせいで": "no sei de", "のおかげで": "no okage de", "のため": "no tame"},
    **{"ことから": "koto kara", "そのため": "sono tame", "その結果": "sono kekka"},
}
MAJORITY = "Commoner answer"
OUTCOMES = {(True, True): "TP", (False, False): "TN", (False, True): "FP", (True, False): "FN"}
EXAMPLES_AN_OUTCOME = 5
IN_PERCENT = "Shares are percentages, with 95% intervals."


def rounds_table(run: BootstrapRun) -> PaperTable:
    columns = {
        "round": "Round",
        "training_size": "Training size",
        "labels": "Human labels",
        "added_positive": "Added pos.",
        "added_negative": "Added neg.",
        "negatives_met": "Neg. chosen",
        "accepted": "Accepted",
        "rejected": "Rejected",
    }
    caption = (
        "What each round trained on: the positives and negatives added, the negatives that the "
        "model chose, and the added positives that people accepted or rejected."
    )
    rows = [[one.get(name) for name in columns] for one in run.rounds]
    return PaperTable("rounds", caption, list(columns.values()), rows)


def score_tables(name: str, where: str, found: Mapping[str, Findings]) -> Iterator[PaperTable]:
    yield PaperTable(
        f"{name}-accuracy",
        f"Accuracy and AUC on {where}. {IN_PERCENT}",
        ["Model", "TP", "FP", "FN", "TN", "Accuracy", "AUC"],
        [[model, *one.counts, one.accuracy, one.auc] for model, one in found.items()],
        coefficients=["AUC"],
    )
    yield PaperTable(
        f"{name}-classes",
        f"Both classes' scores on {where}. {IN_PERCENT}",
        ["Model", "Class", "Precision", "Recall", "F1"],
        [[model, label, *s] for model, one in found.items() for label, s in one.classes.items()],
    )
    yield PaperTable(
        f"{name}-confidence",
        f"Precision of the answer 'causal' by confidence on {where}. Confidence is the "
        f"probability of the model's answer, or a network's raw output. {IN_PERCENT}",
        ["Model", "Measure", "At least", "Coverage", "Precision", "Accuracy"],
        [
            [model, measure, level.floor, level.coverage, level.precision, level.accuracy]
            for model, one in found.items()
            for measure in ["raw output" if one.is_raw else "probability"]
            for level in one.levels
        ],
    )


def families_of(pairs: Pairs) -> list[str]:
    present = {one.family for one in pairs}
    return [one for one in ROMANISED if one in present] + sorted(present - ROMANISED.keys())


def labels_table(pairs: Pairs) -> PaperTable:
    groups = {name: [one for one in pairs if one.family == name] for name in families_of(pairs)}
    rows = [
        [name or "none", len(some), causal, proportion(causal, len(some))]
        for name, some in (groups | {"all": list(pairs)}).items()
        for causal in [sum(one.causal for one in some)]
    ]
    caption = f"The evaluation set's settled labels. {IN_PERCENT}"
    header = ["Connective", "Pairs", "Causal", "Share causal"]
    return PaperTable("labels", caption, header, rows, spellings=ROMANISED)


def connectives_table(pairs: Pairs, models: Sequence[ScoredModel]) -> PaperTable:
    rows = [
        [model.name, name or "none", sum(one.counts), one.accuracy]
        + [scores[2] for scores in one.classes.values()]
        for model in models
        for name in families_of(pairs)
        for one in [model.findings(pairs, name)]
    ]
    caption = f"Scores on the evaluation set by connective. {IN_PERCENT}"
    header = ["Model", "Connective", "Pairs", "Accuracy", "F1, causal", "F1, not causal"]
    return PaperTable("connectives", caption, header, rows, spellings=ROMANISED)


def annotators_of(pairs: Pairs) -> dict[int, str]:
    """A paper names nobody."""
    people = sorted({person for one in pairs for person in one.answers})
    return {person: f"A{number}" for number, person in enumerate(people, 1)}


def agreement_among(pairs: Pairs, people: Sequence[int]) -> Summary | None:
    given = [
        (at, person, int(one.answers[person]))
        for at, one in enumerate(pairs)
        for person in people
        if person in one.answers
    ]
    found = summarise(*map(list, zip(*given, strict=True))) if given else None
    return found if found and found.items else None


def annotators_table(pairs: Pairs) -> PaperTable:
    names, rows = annotators_of(pairs), []
    for first, second in combinations(names, 2):
        if summary := agreement_among(pairs, [first, second]):
            cells = Counter((one.answers.get(first), one.answers.get(second)) for one in pairs)
            counts = [cells[a, b] for a in (True, False) for b in (True, False)]
            couple = f"{names[first]}, {names[second]}"
            rows.append([couple, *counts, summary.observed, summary.cohen])
    caption = f"How many pairs two annotators called causal, before settlement. {IN_PERCENT}"
    header = ["Annotators", "Both", "First only", "Second only", "Neither", "Agreement", "Kappa"]
    return PaperTable("annotators", caption, header, rows, coefficients=["Kappa"])


def majority_answer(pairs: Pairs) -> bool:
    return 2 * sum(one.causal for one in pairs) > len(pairs)


def tests_table(pairs: Pairs, lines: Sequence[Sequence[ScoredModel]]) -> PaperTable:
    """In each line, a model meets the one before it, the first, and the commoner answer."""
    answers = {model.name: model.answers for line in lines for model in line}
    couples = [(name, MAJORITY) for name in answers]
    answers[MAJORITY] = [majority_answer(pairs)] * len(pairs)
    for line in lines:
        couples += [(new.name, old.name) for old, new in pairwise(line)]
        couples += [(new.name, line[0].name) for new in line[2:]]
    right = {
        name: {at for at, one in enumerate(pairs) if given[at] == one.causal}
        for name, given in answers.items()
    }
    counts = [(len(right[a] - right[b]), len(right[b] - right[a])) for a, b in couples]
    p_values = [mcnemar(*two) for two in counts]
    rows = [
        [*couple, *two, paired_difference(*two, len(pairs)), p, adjusted]
        for couple, two, p, adjusted in zip(couples, counts, p_values, holm(p_values), strict=True)
    ]
    caption = (
        "Paired tests: the pairs that only A or only B got right, A's accuracy less B's in points "
        "with its 95% interval, and McNemar's exact p, also with Holm's adjustment over this table."
    )
    header = ["A", "B", "Only A", "Only B", "Difference", "p", "Adjusted p"]
    return PaperTable("paired-tests", caption, header, rows)


def reasons_table(pairs: Pairs, models: Sequence[ScoredModel]) -> PaperTable:
    rows = []
    for model in models if any(one.reason for one in pairs) else ():
        both = list(zip(pairs, model.answers, strict=True))
        for reason in (*Reason.values, ""):
            if said := [answer for one, answer in both if not one.causal and one.reason == reason]:
                counts = [len(said), sum(said), proportion(sum(said), len(said))]
                rows.append([model.name, reason or "none given", *counts])
    caption = f"Pairs that are not causal, by the annotators' reason. {IN_PERCENT}"
    header = ["Model", "Reason", "Pairs", "Called causal", "Error rate"]
    return PaperTable("errors-by-reason", caption, header, rows)


def examples_table(pairs: Pairs, model: ScoredModel) -> PaperTable:
    answers, chances, rows = model.answers, model.probabilities, []
    surest = sorted(range(len(pairs)), key=lambda at: -model.confidence[at])
    for case, outcome in OUTCOMES.items():
        alike = [at for at in surest if (pairs[at].causal, answers[at]) == case]
        for at in alike[:EXAMPLES_AN_OUTCOME]:
            pair = pairs[at].clauses
            clauses = [pair.cause, pair.connective, pair.effect]
            rows.append([outcome, *clauses, chances[at], pairs[at].reason])
    caption = f"{model.name}: its most confident pairs of each outcome."
    header = ["Outcome", "Cause", "Connective", "Effect", "P(causal)", "Reason"]
    return PaperTable("examples", caption, header, rows, prose=["Cause", "Effect"])


def prediction_rows(pairs: Pairs, models: Sequence[ScoredModel]) -> Iterator[list[object]]:
    labels, people = {True: "causal", False: "not_causal", None: ""}, annotators_of(pairs)
    header = ["id", "cause", "connective", "effect", "label", "not_causal_reason"]
    yield [*header, *people.values(), *(model.name for model in models)]
    chances = [model.probabilities for model in models]
    for at, one in enumerate(pairs):
        yield [
            *(one.key, one.clauses.cause, one.clauses.connective, one.clauses.effect),
            *(labels[one.causal], one.reason),
            *(labels[one.answers.get(person)] for person in people),
            *(column[at] for column in chances),
        ]
