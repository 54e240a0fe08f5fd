"""Every setting comes from the environment, and docs/hosts/commands.md lists them."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from armybuilder.common.data_folder import kept_secret, open_home

# Lets Django's classes take type arguments, as in ModelAdmin[Game].
django_stubs_ext.monkeypatch()

# Our matrices are small, so more threads would only cost memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

env = environ.Env()

HOME = open_home(env.str("ARMYBUILDER_HOME", ""))
SECRET_KEY = env.str("ARMYBUILDER_SECRET_KEY", "") or kept_secret(HOME / "secret-key")
DEBUG = env.bool("ARMYBUILDER_DEBUG", False)

# Where other people reach the site, with no slash at the end. Empty when nobody has said.
PUBLIC_URL: str = env.str("ARMYBUILDER_PUBLIC_URL", "").strip().rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [host.strip() for host in env.list("ARMYBUILDER_ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = []
if PUBLIC_URL:
    try:
        _public = urlsplit(PUBLIC_URL)
    except ValueError:
        _public = urlsplit("")
    _host = _public.hostname
    if _public.scheme not in ("http", "https") or not _host or _public.path or _public.query:
        raise ImproperlyConfigured(
            "ARMYBUILDER_PUBLIC_URL must be an address with no path, such as "
            f"https://lists.example.org, not “{PUBLIC_URL}”."
        )
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# True when a proxy in front says who the client is, and whether it came by HTTPS.
BEHIND_PROXY = env.bool("ARMYBUILDER_BEHIND_PROXY", False)
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if BEHIND_PROXY and SESSION_COOKIE_SECURE:
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = env.int("ARMYBUILDER_HSTS_SECONDS", 180 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# Multiplies every rate limit. 0 switches them off.
try:
    # Not env.float, which drops what it cannot read, and makes 1 of "1,000".
    RATE_FACTOR = float(env.str("ARMYBUILDER_RATE_FACTOR", "").strip() or 1)
except ValueError:
    RATE_FACTOR = -1
if not 0 <= RATE_FACTOR < 10**9:
    raise ImproperlyConfigured("ARMYBUILDER_RATE_FACTOR must be a number, such as 0, 0.5 or 1000.")
SECURE_REFERRER_POLICY = "same-origin"

# Where games are downloaded from, with no slash at the end.
DATA_HOST: str = env.str("ARMYBUILDER_DATA_HOST", "").strip().rstrip("/") or "https://github.com"
try:
    _data_host = urlsplit(DATA_HOST)
    _is_address = bool(_data_host.hostname) and _data_host.port != 0
except ValueError:
    _is_address = False
if not (_is_address and re.fullmatch(r"https?://[\w.:/\[\]~%+-]+", DATA_HOST, re.ASCII)):
    raise ImproperlyConfigured(
        "ARMYBUILDER_DATA_HOST must be an address with no password or query, such as "
        "https://github.com."
    )

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "db.sqlite3"}
if env.str("DATABASE_URL", ""):
    try:
        _database = env.db_url("DATABASE_URL")
    except ValueError:
        _database = {}
    if "." not in _database.get("ENGINE", ""):
        raise ImproperlyConfigured(
            "DATABASE_URL must name a database, as in sqlite:////var/lib/armybuilder/db.sqlite3."
        )
if _database["ENGINE"].endswith("postgresql") and not find_spec("psycopg"):
    raise ImproperlyConfigured(
        "PostgreSQL needs psycopg. Install it with: pip install 'armybuilder[host]'"
    )
if _database["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a transaction that reads and then writes fails when another one writes.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    } | _database.get("OPTIONS", {})
elif _database["ENGINE"].endswith("postgresql"):
    # Prepared statements. Planning a tap's queries took longer than running them.
    _database["OPTIONS"] = {
        "server_side_binding": True,
        "prepare_threshold": 1,
    } | _database.get("OPTIONS", {})
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Those with models, admin pages or template tags.
INSTALLED_APPS = [
    "armybuilder",
    "armybuilder.accounts",
    "armybuilder.bundles",
    "armybuilder.closures",
    "armybuilder.common",
    "armybuilder.editor",
    "armybuilder.events",
    "armybuilder.games",
    "armybuilder.jobs",
    "armybuilder.lists",
    "armybuilder.presenters",
    "armybuilder.throttle",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
]

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 200},
    }
}

# Each job's function. The names are stored, so they must not change.
JOBS = {
    "act-on-review": "armybuilder.editor.releasing.work.act_on_review",
    "api-search": "armybuilder.api.planning.search",
    "check-batch": "armybuilder.events.checking.check_batch",
    "check-daily": "armybuilder.editor.releasing.downloads.check_daily",
    "export-all": "armybuilder.bundles.exporting.export_all",
    "export-game": "armybuilder.editor.files.export_views.make_archive",
    "import-many": "armybuilder.bundles.importing.import_many",
    "install-games": "armybuilder.editor.releasing.downloads.install_games",
    "preview-prices": "armybuilder.editor.files.price_preview.make_preview",
    "receive-upload": "armybuilder.editor.releasing.uploads.receive",
    "review": "armybuilder.editor.releasing.review.make_review",
    "search": "armybuilder.planner.searches.search",
    "update-games": "armybuilder.editor.releasing.downloads.update_games",
}
# Tests have a job run in the request that starts it.
JOBS_RUN_AT_ONCE = False
# A worker calls these every minute.
JOB_SCHEDULERS = ["armybuilder.editor.releasing.downloads.start_daily_check"]

PUBLISHED_LISTS = "armybuilder.events.publishing.published_list"

MIDDLEWARE = [
    "armybuilder.site.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "armybuilder.site.middleware.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "armybuilder.site.nul.NulGuard",
    "armybuilder.site.turns.TakingTurns",
    "armybuilder.common.faults.LockWait",
    "armybuilder.site.budget.limit_time",
    "armybuilder.accounts.middleware.renew_identity",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "armybuilder.site.middleware.BodyLimit",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "armybuilder.backup.middleware.fresh_content_types",
    "armybuilder.editor.resent_forms.ActOnce",
    "armybuilder.site.middleware.InputErrorPage",
]

# In each process. Half of them may be holding a busy visitor's requests in line.
SERVER_THREADS = 40
# How long a request waits for a locked database.
LOCK_WAIT_SECONDS = 5
# Multiplies the time that a request may spend on odds or on reading text. None is no limit.
TIME_BUDGET_FACTOR: float | None = 1

ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"

# A wheel has templates/ and static/ inside the package, and a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

_loaders = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("armybuilder.common.template_loader.CompactLoader", _loaders)],
                )
            ],
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

# An admin's page for a unit with a few hundred options posts more than Django's 1,000 fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 2_000
# Above the largest upload. Past it each file is held open on disk, and a process may open 1,024.
FILE_UPLOAD_MAX_MEMORY_SIZE = 50 * 2**20

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Mail is used only to confirm addresses and reset passwords.
EMAIL_URL: str = env.str("EMAIL_URL", "").strip()
if EMAIL_URL:
    try:
        vars().update(env.email_url_config(EMAIL_URL))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(
            "EMAIL_URL must name a mail server, as in smtp+tls://user:password@example.org:587."
        ) from None
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("ARMYBUILDER_MAIL_FROM", "") or (
    f"armybuilder@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

# Errors only, as a line for each 404 would bury them.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"secrets": {"()": "armybuilder.site.logs.HideSecrets"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "level": "ERROR", "filters": ["secrets"]}
    },
    "root": {"handlers": ["stderr"]},
    "loggers": {"django": {"handlers": []}},
}
