"""The real settings, in a home of their own. RIYU_TEST_POSTGRES=1 starts PostgreSQL for them."""

import atexit
import os
import shutil
import tempfile

from tests.support.servers import OWN_SETTINGS, Postgres

for name in OWN_SETTINGS:
    os.environ.pop(name, None)
os.environ["RIYU_HOME"] = tempfile.mkdtemp(prefix="riyu-tests-")
atexit.register(shutil.rmtree, os.environ["RIYU_HOME"], ignore_errors=True)

if os.environ.get("RIYU_TEST_POSTGRES"):
    _postgres = Postgres(durable=False).start()
    atexit.register(_postgres.__exit__)
    os.environ["DATABASE_URL"] = _postgres.new_database()

from riyu.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
