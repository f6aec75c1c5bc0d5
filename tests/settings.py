import atexit
import os
import shutil
import tempfile

# The real settings make their data folder as they load, and it must not be the developer's.
os.environ["ENDTIMES_DATA"] = tempfile.mkdtemp(prefix="endtimes-test-")
os.environ.pop("ENDTIMES_URL", None)
atexit.register(shutil.rmtree, os.environ["ENDTIMES_DATA"])

from endtimes.settings import *  # noqa: E402, F403

STATIC_ROOT.mkdir()  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMIT = 0
