"""The shipped nginx.conf must let through whatever Riyu itself accepts."""

import re
from pathlib import Path

from django.conf import settings
from rest_framework.parsers import MultiPartParser

from annotate.api import urls
from annotate.formats.limits import MAX_FILE_BYTES
from tests.api.conftest import api
from tests.views.routes import paths

ROOT = Path(__file__).parents[2]
# Each template with a form that sends files, and the route that takes them.
FORMS = {
    "gist/withdrawn/upload.html": "withdrawn",
    "shared/imports/upload.html": "add",
    "shared/versions/upload.html": "upload_model",
}


def most_bytes(path):
    """As nginx chooses: the first pattern that matches, or else the longest prefix."""
    server, *blocks = (ROOT / "docs/deploy/nginx.conf").read_text().split("    location ")
    places = [(block.split(" {")[0], block) for block in blocks]
    matching = [block for at, block in places if at[0] == "~" and re.search(at[2:], path)]
    prefixed = [block for at, block in sorted(places, reverse=True) if path.startswith(at)]
    sizes = re.findall(r"client_max_body_size (\d+)m", (matching or prefixed)[0] + server)
    return int(sizes[0]) * 2**20


def test_every_page_that_takes_files_gets_them():
    templates = ROOT / "templates"
    sending = (one for one in templates.rglob("*.html") if b"multipart/form" in one.read_bytes())
    assert {one.relative_to(templates).as_posix() for one in sending} == FORMS.keys()
    assert all(most_bytes(paths(name, 12)[0]) > MAX_FILE_BYTES for name in FORMS.values())
    assert most_bytes("/sign-in") == 2**20


def test_every_endpoint_gets_as_much_as_it_reads():
    for route in urls.in_a_project:
        takes_files = MultiPartParser in route.callback.cls.parser_classes
        needed = MAX_FILE_BYTES if takes_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        assert most_bytes(api(route.name, 12, *[3] * len(route.pattern.converters))) > needed
