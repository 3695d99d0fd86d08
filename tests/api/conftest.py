import pytest
from django.test import Client
from django.urls import reverse

from annotate.actions.people.api_tokens import issue_token


def api(name, *keys):
    return reverse(f"api:{name}", "riyu.api_urls", keys)


def script(user):
    user.tokens.all().delete()
    return Client(headers={"Authorization": f"Bearer {issue_token(user, 'test')}"})


@pytest.fixture
def post():
    return lambda user, path, **body: script(user).post(path, body, "application/json")
