"""The site's settings, in a home folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["ARMYBUILDER_HOME"] = _home = tempfile.mkdtemp(prefix="armybuilder-tests-")
os.environ.pop("ARMYBUILDER_PUBLIC_URL", None)
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from armybuilder.settings import *  # noqa: E402, F403
from armybuilder.settings import DATABASES, HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that each thread of a live server has its own connection.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0

JOBS_RUN_AT_ONCE = True

# No test downloads anything, except from the `data_host` fixture.
DATA_HOST = ""

RATE_FACTOR = 0
TIME_BUDGET_FACTOR = None
# A job that runs in a request can keep the database locked for long.
LOCK_WAIT_SECONDS = 60
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of all static files.
WHITENOISE_AUTOREFRESH = True
