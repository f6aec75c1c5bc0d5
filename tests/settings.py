import atexit
import os
import shutil
import tempfile

# The real settings make their data folder as they load. Neither it nor the database may be the developer's.
for name in [name for name in os.environ if name.startswith("ENDTIMES_")]:
    del os.environ[name]
os.environ["ENDTIMES_DATA"] = tempfile.mkdtemp(prefix="endtimes-test-")
atexit.register(shutil.rmtree, os.environ["ENDTIMES_DATA"])
# conftest.py starts this Postgres, and fills in its socket.
os.environ["DATABASE_URL"] = {"sqlite": "", "postgres": "postgres://endtimes@/postgres"}[os.getenv("TEST_ON", "sqlite")]

from endtimes.settings import *  # noqa: E402, F403

STATIC_ROOT.mkdir()  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SESSION_ENGINE = "django.contrib.sessions.backends.cached_db"  # so that one count of queries holds for both databases
RATE_LIMIT = 0
