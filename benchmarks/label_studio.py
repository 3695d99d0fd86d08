"""Label Studio as a yardstick: on loopback, with its telemetry and version check off."""

import os
import subprocess
from collections.abc import Callable
from json import loads
from pathlib import Path

from benchmarks.long_queue import sentence
from tests.support.servers import OWN_SETTINGS, Process, free_port
from tests.support.visitor import Visitor

ACCOUNT = {"email": "annotator@example.invalid", "password": "a quiet harbour at dawn"}
QUIET = {
    **dict.fromkeys(("COLLECT_ANALYTICS", "LATEST_VERSION_CHECK"), "false"),
    **dict.fromkeys(("SENTRY_DSN", "FRONTEND_SENTRY_DSN"), ""),
    **dict.fromkeys(("FEATURE_FLAGS_OFFLINE", "AWS_EC2_METADATA_DISABLED"), "true"),
}
CONFIGURATION = """<View><Text name="text" value="$text"/><Choices name="label" toName="text">
<Choice value="causal"/><Choice value="not_causal"/></Choices></View>"""


def server(program: Path, home: Path) -> Process:
    port = free_port()
    ours = (*OWN_SETTINGS, "DJANGO_SETTINGS_MODULE", "PYTHONPATH")
    environment = {k: v for k, v in os.environ.items() if k not in ours} | QUIET
    environment |= {"LABEL_STUDIO_BASE_DATA_DIR": str(home), "XDG_CONFIG_HOME": str(home)}
    command = [program, "start", "--no-browser", "--internal-host", "127.0.0.1", "--port", port]
    return Process(command, port, env=environment, stderr=subprocess.DEVNULL)


def labeller(port: int | None, items: int) -> Callable[[], None]:
    """Makes the two requests that its labelling page makes for each task."""
    visitor = Visitor(port)
    visitor.ask("/user/signup/")
    visitor.submit("/user/signup/", **ACCOUNT, how_find_us="Other", elaborate="benchmark")
    project = visitor.send("/api/projects/", {"title": "Long", "label_config": CONFIGURATION})["id"]
    visitor.send(f"/api/projects/{project}/import", [{"text": sentence(n)} for n in range(items)])
    task = loads(visitor.ask(f"/api/projects/{project}/next/"))
    choice = {"from_name": "label", "to_name": "text", "type": "choices"}
    answer = {"result": [choice | {"value": {"choices": ["causal"]}}], "lead_time": 3}

    def save_and_next() -> None:
        visitor.send(f"/api/tasks/{(done := task['id'])}/annotations/", answer)
        task.update(loads(visitor.ask(f"/api/projects/{project}/next/")))
        assert task["id"] != done

    return save_and_next
