"""Builds projects, imports texts, runs jobs and gives answers. Every text here is fictional."""

import json
import random
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotate.actions.disputes.settle_item import last_decision_id, settle_item
from annotate.actions.evaluation.draw_set import draw_set
from annotate.actions.files.upload_files import start_import
from annotate.actions.projects.change_settings import change_settings
from annotate.actions.projects.create_project import create_project
from annotate.actions.queue.claim_items import claim_item
from annotate.actions.versions.promote_version import promote_version
from annotate.models import EvaluationSet, Item, Membership, Project, Review, User
from annotate.sample_texts import SAMPLES
from annotate.tasks.base.answers import SentAnswer, Submission
from models_app.jobs.perform import perform_next
from models_app.models import Job, JobQueue
from models_app.problems import spell_out
from models_app.spans import Span
from tests.support.decisions import approve_gist, label_item

PASSWORD = "a quiet harbour at dawn"
CONNECTIVES = ("から", "ので", "ため")
CAUSES = (
    "大雨が降った",
    "橋が壊れた",
    "客が増えた",
    "電気が止まった",
    "雪が積もった",
    "工事が遅れた",
)
EFFECTS = ("祭りが中止になった", "道が混んだ", "店が早く閉まった", "船が欠航した", "値段が上がった")
KANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロ"
HAN = "山川林海石田江雲松竹梅蘭風月星河春秋金木水火土東西南北青白安平和順永昌興盛"


def person(name: str, **fields: Any) -> User:
    return User.objects.create_user(name, password=PASSWORD, **fields)


def project(kind: str, owner: User, *annotators: User, **settings: Any) -> Project:
    """Unless told otherwise: two labels an item, none blind, no quick updates, no training by
    itself, and the queue in the order of import."""
    recipe = settings.pop("recipe", "fast")
    new = Project(name=f"Fictional {kind}", kind=kind, recipe=recipe, queue_order="random")
    made = create_project(owner, new)
    for user in annotators:
        made.memberships.create(user=user)
    usual = {"labels_required": 2, "blind_percent": 0, "retrain_after": 0, "priority_first": False}
    adjust(made, **usual | settings)
    return made


def adjust(project: Project, **settings: Any) -> None:
    change_settings(project.memberships.filter(role="admin").earliest("pk"), **settings)
    project.refresh_from_db()


def member(project: Project, user: User) -> Membership:
    return Membership.objects.get(project=project, user=user)


def join(project: Project, name: str, role: str = "annotator") -> User:
    user = person(name)
    project.memberships.create(user=user, role=role)
    return user


def corpus(count: int, start: int = 0) -> list[dict[str, str]]:
    """Documents of one pair each, with the connectives in turn, and no two alike."""
    rows = []
    for number in range(start, start + count):
        chance = random.Random(number)
        here, there = ("".join(chance.choices(KANA, k=7)) for _ in range(2))
        cause, effect = chance.choice(CAUSES), chance.choice(EFFECTS)
        text = f"{here}町で{cause}{CONNECTIVES[number % 3]}、{there}村では{effect}。"
        rows.append({"id": f"架空-{number}", "text": text})
    return rows


def judgments(count: int, start: int = 0, *, official: bool = False) -> list[dict[str, str]]:
    """Short judgments of eight sentences, no two alike. The fourth and fifth state the law."""
    rows = []
    for number in range(start, start + count):
        chance = random.Random(number)
        a, b, c, d, e, f = ("".join(chance.choices(HAN, k=16)) for _ in range(6))
        law = f"按所謂{c}，係指行為人明知其事而仍為之者而言。倘僅{d}，自難遽以該罪相繩。"
        text = (
            f"最高法院刑事判決\n112年度台上字第{9000 + number}號\n主　文\n上訴駁回。\n理　由\n"
            f"一、上訴意旨略稱其未曾前往{a}。原判決認定其於{b}取走貨物。\n二、{law}\n"
            f"三、經查證人於{e}所述前後一致。原審就{f}已詳為說明。本件上訴應予駁回。\n"
            "中華民國112年5月4日\n"
        )
        rows.append({"id": f"虛構-{number}", "text": text} | ({"gist": law} if official else {}))
    return rows


def sample_judgments() -> list[dict[str, str]]:
    paths = sorted(SAMPLES.glob("judgments/*.txt"))
    return [{"id": path.stem, "text": path.read_text(encoding="utf-8")} for path in paths]


def json_lines(rows: Iterable[dict[str, str]]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def queue_import(project: Project, rows: Iterable[dict[str, str]]) -> Job:
    return start_import(project, [ContentFile(json_lines(rows), "fiction.jsonl")])


def add(project: Project, rows: Iterable[dict[str, str]]) -> Job:
    """Import the rows, and run whatever jobs follow from that."""
    job = queue_import(project, rows)
    work()
    job.refresh_from_db()
    return job


def work() -> None:
    """What a worker does, until the queue is empty. No job may crash."""
    while any(map(perform_next, JobQueue)):
        pass
    for job in Job.objects.filter(status=Job.Status.FAILED):
        assert "unexpected" not in told(job)


def put_newest_in_use(project: Project) -> None:
    """As an admin must, for a version that has too few labels to be judged."""
    admin = project.memberships.filter(role="admin").earliest("pk")
    promote_version(admin, project.lineage.versions.latest("number"))
    work()


def told(job: Job) -> str:
    job.refresh_from_db()
    return " ".join(map(spell_out, job.results + job.problems))


def items(project: Project) -> list[Item]:
    """The ordinary items that are open, in the queue's order."""
    return list(project.items.filter(status="open", evaluation=None).order_by("position"))


def sentences(item: Item, *numbers: int) -> list[Span]:
    return [tuple(item.judgment.sentences[number]) for number in numbers]


def answer(user: User, item: Item, choice: str | list[Span], **remarks: Any) -> Review:
    """Take a seat on the item, and give a label or a gist's spans."""
    who = member(item.project, user)
    review = claim_item(who, Item.objects.get(pk=item.pk))
    assert review, f"{user} has no seat on {item}"
    act = label_item if isinstance(choice, str) else approve_gist
    review = act(who, Submission(review.pk, review.revision, **remarks), choice)
    item.refresh_from_db()
    return review


def rule(admin: User, item: Item, choice: str | list[Span]) -> None:
    """Settle the item."""
    verdict = {"label": choice} if isinstance(choice, str) else {"spans": choice}
    settle_item(member(item.project, admin), item, last_decision_id(item), SentAnswer(**verdict))
    item.refresh_from_db()


def draw(project: Project, *users: User, size: int = 2, seed: int = 1) -> EvaluationSet:
    """A set of `size` judgments, or of `size` pairs of each connective."""
    admin = project.memberships.filter(role="admin").earliest("pk")
    labellers = [member(project, user) for user in users]
    return draw_set(admin, labellers, dict.fromkeys(project.task.drawing.groups, size), seed)


def drawn(evaluation: EvaluationSet) -> list[Item]:
    """The set's items, without its reserve and those replaced."""
    return list(evaluation.items.filter(status__in=Item.VOTED).order_by("position"))


def expire_claims(project: Project) -> None:
    project.reviews.update(held_until=timezone.now() - timedelta(seconds=1))


def at_once(*tasks: Callable[[], Any]) -> list[Any]:
    """Run each in its own thread and connection, from a common start. Needs `transactional_db`."""
    start = threading.Barrier(len(tasks))

    def run(task: Callable[[], Any]) -> Any:
        start.wait()
        try:
            return task()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(run, tasks))


def browser(user: User) -> Client:
    client = Client()
    client.force_login(user)
    return client


def url(name: str, project: Project, *keys: int) -> str:
    return reverse(name, args=[project.pk, *keys])


def hand(client: Client, project: Project) -> dict[str, Any]:
    return client.post(url("refresh", project), {}, "application/json").json()


def send(client: Client, project: Project, card: dict[str, Any], **body: Any) -> Any:
    """Post a decision on a card, as the review page does."""
    usual = {"key": uuid4().hex, "revision": card["revision"], "action": "answer"}
    return client.post(url("decision", project, card["id"]), usual | body, "application/json")
