import pytest

from tests.support import scenes
from tests.tasks.gist.wording.fictional import TEXT


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("gist", owner, colleague, labels_required=1)
    scenes.add(made, [{"id": "虛構", "text": TEXT}])
    return made


@pytest.fixture
def item(project):
    return scenes.items(project)[0]
