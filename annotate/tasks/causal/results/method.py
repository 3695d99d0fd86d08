"""The paragraph of method, from what was recorded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from annotate.agreement.means import proportion
from annotate.models import EvaluationSet, Item, Project
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.results import tables
from models_app.models import ModelVersion
from models_app.problems import spell_out

QUESTIONS: dict[str, str] = {
    Project.Meaning.STATED: "the text presents the first clause as the second's cause or reason",
    Project.Meaning.COMMON_SENSE: "by common sense, the first clause brings about the second",
}
INTERVALS = (
    "All intervals are 95% intervals that treat pairs as independent: Wilson's for shares, and for "
    "F1 through TP / (TP + FP + FN); Newcombe's score interval for AUC."
)
TESTS = (
    "Models were compared on the same pairs by McNemar's exact test, with Holm's adjustment, and "
    "Agresti and Min's interval for the difference in accuracy."
)


def describe_run(run: BootstrapRun) -> Iterator[str]:
    first, last = run.rounds[0], run.rounds[-1]
    yield (
        f"A classifier of clause pairs was bootstrapped in Riyu with the recipe {run.recipe} and "
        f"seed {run.seed}. Pairs that were labelled by their connective were split 8:1:1 into "
        "training, development and validation."
    )
    yield (
        f"The training data went from {first['training_size']:,} pairs in round 0 to "
        f"{last['training_size']:,} in round {last['round']}, of which {last['labels']:,} had "
        f"people's labels. The validation split had {last['validation']['pairs']:,} pairs."
    )
    if run.review_size:
        yield f"In each round, people were asked about up to {run.review_size:,} added positives."
    if run.stopped:
        yield spell_out(run.stopped).replace("ため", "tame")
    if run.version:
        kept = run.version.details["kept_round"]
        yield f"The model of round {kept} became version {run.version.number}."


def describe_set(evaluation: EvaluationSet, pairs: tables.Pairs) -> Iterator[str]:
    sizes = Counter(one.family for one in pairs)
    mix = ", ".join(
        f"{sizes[name]} {tables.ROMANISED.get(name, name) or 'with no connective'}"
        for name in tables.families_of(pairs)
    )
    opening = f"Evaluation set {evaluation.number} has {len(pairs):,} pairs ({mix})"
    people = tables.annotators_of(pairs)
    if evaluation.imported_by_id:
        yield f"{opening}, and was imported with its labels."
    else:
        yield (
            f"{opening}, drawn with seed {evaluation.seed} from documents that no model of the "
            f"project trained on. {len(people)} people labelled them independently, with no "
            f"proposal shown. A pair is causal if {QUESTIONS[evaluation.project.meaning]}."
        )
    if replaced := evaluation.items.filter(status=Item.Status.REPLACED).count():
        yield f"Pairs left out as badly split: {replaced}."
    if summary := tables.agreement_among(pairs, list(people)):
        differing = sum(len(set(one.answers.values())) > 1 for one in pairs)
        name, kappa = (
            ("Cohen's", summary.cohen) if len(people) == 2 else ("Fleiss'", summary.fleiss)
        )
        shown = "undefined" if kappa.value is None else f"{kappa.value:.2f}"
        if kappa.low is not None:
            shown += f", {kappa.low:.2f} to {kappa.high:.2f}"
        yield f"The annotators differed on {differing} of the pairs ({name} kappa {shown})."
        yield "Agreement has jackknife intervals."
    causal = sum(one.causal for one in pairs)
    share = proportion(max(causal, len(pairs) - causal), len(pairs))
    lead = "After settlement" if summary else "Of these"
    yield (
        f"{lead}, {causal} were causal, so always giving the commoner answer scores "
        f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})."
    )


def describe_versions(scored: Sequence[ModelVersion], left_out: Sequence[int]) -> Iterator[str]:
    if scored:
        listed = "; ".join(f"{one.number} ({_origin(one)})" for one in scored)
        yield f"These versions were scored, answering causal from a probability of 0.5: {listed}."
    if left_out:
        numbers = ", ".join(map(str, left_out))
        yield f"These were left out, since their files or encoders were not at hand: {numbers}."


def _origin(version: ModelVersion) -> str:
    if version.is_quick_update:
        labels = version.details["labels"]
        counted = "1 label" if labels == 1 else f"{labels:,} labels"
        return f"a quick update of version {version.base_number} on {counted}"
    made = f"recipe {version.card.recipe}, seed {version.card.seed}"
    return made if version.number else f"the starter, {made}"
