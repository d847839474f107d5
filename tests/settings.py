"""The site's own settings, with a throwaway data folder and no inherited services but the test database."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # As the `foia` command does.

for name in [
    name
    for name in os.environ
    if name.startswith(("FOIA_", "OPENAI_")) or name in ("DATABASE_URL", "REDIS_URL")
]:
    if name != "FOIA_EMBEDDING_MODEL":
        del os.environ[name]
os.environ["FOIA_DATA_DIR"] = tempfile.mkdtemp(prefix="foia-test-")
atexit.register(shutil.rmtree, os.environ["FOIA_DATA_DIR"], ignore_errors=True)

import dj_database_url  # noqa: E402

from foia.settings import *  # noqa: E402, F403
from foia.settings import DATABASES  # noqa: E402

if url := os.environ.get("TEST_DATABASE_URL"):
    DATABASES["default"] = dj_database_url.parse(url)
else:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
