"""The real settings, in a home of their own."""

import atexit
import os
import shutil
import tempfile

os.environ["RIYU_HOME"] = tempfile.mkdtemp(prefix="riyu-tests-")
atexit.register(shutil.rmtree, os.environ["RIYU_HOME"], ignore_errors=True)

from riyu.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
