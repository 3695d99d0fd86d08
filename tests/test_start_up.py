import os
import subprocess
import sys

from django.core.management import call_command

HEAVY = ["gensim", "huey", "lightgbm", "numpy", "sudachipy", "torch", "transformers"]


def test_the_web_server_starts_without_debugging_or_any_model_library(tmp_path):
    script = f"""
import sys
import riyu.wsgi
from django.conf import settings
from django.urls import reverse
reverse("sign_in")
print(settings.DEBUG, [name for name in {HEAVY} if name in sys.modules])
"""
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=environment | {"RIYU_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("False []\n", "")


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
