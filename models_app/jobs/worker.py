"""The worker process: a thread for each lane of its queues, and a heartbeat."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from django.conf import settings
from django.db import close_old_connections
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from models_app.encoders import is_at_hand
from models_app.jobs.leases import hand_back, leased, revive_lost_jobs, worker_name
from models_app.jobs.perform import perform_one_of, running, stopping
from models_app.jobs.processes import STOP_SIGNALS, lower_priority, when_input_closes
from models_app.jobs.queue import queue
from models_app.models import Job, JobQueue, ModelVersion, Worker

LISTEN_EVERY_SECONDS = 0.2
LOOK_EVERY_SECONDS = 2
TIDY_EVERY_SECONDS = 30
# After SIGTERM, a job has this long to reach a progress report.
GRACE_SECONDS = 15

logger = logging.getLogger(__name__)
_has_encoders = threading.Event()


def work(queues: Sequence[str], *, supervised: bool = False) -> None:
    """Until SIGTERM, Ctrl-C, or, if it is `supervised`, the end of standard input."""
    lower_priority(os.getpid())
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    if supervised:
        when_input_closes(stopping.set)
    Worker.objects.filter(name=worker_name()).delete()
    _beat(queues)
    scoring = [JobQueue.SCORE.value, Job.Task.UPDATE.value]
    lanes = {*queues, *scoring} if JobQueue.SCORE in queues else set(queues)
    hands = [_repeat(_Listener(name), LISTEN_EVERY_SECONDS) for name in sorted(lanes)]
    hands += [
        _repeat(partial(_do_encoder_work, name), LOOK_EVERY_SECONDS)
        for name in scoring
        if name not in lanes
    ]
    _repeat(_answer_predictions, LISTEN_EVERY_SECONDS)
    _repeat(lambda: _beat(queues), settings.LEASE_SECONDS / 10)
    _repeat(import_string(settings.TIDY_UP), TIDY_EVERY_SECONDS)
    threading.Thread(target=_report_device, daemon=True).start()
    while not stopping.is_set():
        time.sleep(LISTEN_EVERY_SECONDS)
    deadline = time.monotonic() + GRACE_SECONDS
    for hand in hands:
        hand.join(max(deadline - time.monotonic(), 0))
    close_old_connections()
    for job in list(running.values()):
        hand_back(job)
    Worker.objects.filter(name=worker_name()).delete()


class _Listener:
    """Runs a queue's messages at once, and finds the jobs whose message was lost a little later."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.looked_at = 0.0

    def __call__(self) -> None:
        if time.monotonic() - self.looked_at > LOOK_EVERY_SECONDS:
            while perform_one_of(Job.LANE_TASKS[self.name]):
                pass
            self.looked_at = time.monotonic()
        if message := queue(self.name).dequeue():
            queue(self.name).execute(message)
            self.looked_at = 0


def _do_encoder_work(lane: str) -> None:
    """Whatever its queues, a worker scores with the encoders that it has."""
    while _has_encoders.is_set() and perform_one_of(Job.LANE_TASKS[lane], encoder_work_only=True):
        pass


def _answer_predictions() -> None:
    if _has_encoders.is_set():
        import_string(settings.ANSWER_PREDICTIONS)()


def _repeat(step: Callable[[], None], pause: float) -> threading.Thread:
    def loop() -> None:
        failing = False
        while not stopping.is_set():
            try:
                close_old_connections()
                step()
                failing = False
            except Exception:
                # Once for each outage of the database or of Redis.
                if not failing:
                    logger.exception("The worker will keep trying")
                failing = True
            stopping.wait(max(pause, 1) if failing else pause)

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    return thread


def _beat(queues: Sequence[str]) -> None:
    for job in list(running.values()):
        leased(job).update(alive_at=Now())
    needed = ModelVersion.objects.filter(pruned=False).values_list("encoders", flat=True)
    encoders = sorted(filter(is_at_hand, {name for names in needed for name in names}))
    _has_encoders.set() if encoders else _has_encoders.clear()
    state = {"alive_at": Now(), "encoders": encoders}
    if not Worker.objects.filter(name=worker_name()).update(**state):
        Worker.objects.create(name=worker_name(), queues=list(queues), **state)
    revive_lost_jobs()


def _report_device() -> None:
    """Asked of another process, so that an idle worker need not hold torch in memory."""
    asked = [sys.executable, "-m", "models_app.neural.devices"]
    device = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
    Worker.objects.filter(name=worker_name()).update(device=device)
