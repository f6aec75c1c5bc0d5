"""Nothing here needs editing: docs/hosting.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from endtimes.data_folder import DATABASE_FILE, SHORTEST_KEY, data_folder, secret_key
from endtimes.discord.addresses import BadAddress, origins_in

env = environ.Env()

PACKAGE = Path(__file__).parent
# A wheel carries templates, static files and docs inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = data_folder()
GIVEN_KEY = env.str("ENDTIMES_SECRET_KEY", "").strip()
SECRET_KEY = GIVEN_KEY or secret_key(DATA)
if len(SECRET_KEY) < SHORTEST_KEY:
    raise ImproperlyConfigured(f"ENDTIMES_SECRET_KEY needs at least {SHORTEST_KEY} characters.")
DEBUG = env.bool("ENDTIMES_DEV", False)  # set by `serve --dev`
DEFAULT_EXCEPTION_REPORTER_FILTER = "endtimes.logs.DiscreetTracebacks"

# Addresses

PUBLIC_URL = env.str("ENDTIMES_URL", "").strip().rstrip("/")
LAN_URL = env.str("ENDTIMES_LAN_URL", "")  # set by `serve --lan`
if DEBUG and (PUBLIC_URL or LAN_URL):
    raise ImproperlyConfigured("--dev shows tracebacks, so it serves this computer alone: no --lan or ENDTIMES_URL.")
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = ["*"] if LAN_URL else LOOPBACK.copy()  # a laptop goes by many names on a LAN
if PUBLIC_URL:
    public = urlsplit(PUBLIC_URL)
    if public.scheme not in ("http", "https") or not public.hostname or public.path:
        raise ImproperlyConfigured(f"ENDTIMES_URL, or --url, must look like https://example.org, not {PUBLIC_URL}")
    ALLOWED_HOSTS.append(public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None  # browsers refuse it over plain HTTP
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = True, public.netloc, ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
try:
    WEBHOOK_ORIGINS = origins_in(env.str("ENDTIMES_WEBHOOK_ORIGINS", ""))
except BadAddress:
    raise ImproperlyConfigured(
        "ENDTIMES_WEBHOOK_ORIGINS must list origins such as http://127.0.0.1:9000, with no path and commas between."
    ) from None

# Limits

try:
    RATE_LIMIT = env.int("ENDTIMES_RATE_LIMIT", 1200)
except ValueError:
    raise ImproperlyConfigured("ENDTIMES_RATE_LIMIT must be a whole number of requests a minute.") from None
LARGEST_UPLOAD = 25 * 2**20
LARGEST_CAMPAIGN = 250 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # each may hold a file open, so more go in a zip

# Data

DATABASE_URL = env.str("DATABASE_URL", "").strip()
POSTGRES = bool(DATABASE_URL)
if POSTGRES:
    if not DATABASE_URL.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name, or be unset.")
    database = env.db_url_config(DATABASE_URL) | {"CONN_HEALTH_CHECKS": True}  # it may have restarted
    # TCP keepalives detect an unresponsive database host in about 30 seconds.
    patience = {"connect_timeout": 5, "keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
    database["OPTIONS"] = patience | database.get("OPTIONS", {})
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / DATABASE_FILE,
        "OPTIONS": {
            # Keep the page cache small: each thread has its own, and any other thread's write clears it.
            # On macOS a commit reaches the disk itself only with fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            " PRAGMA cache_size=-400",
            # Take the write lock at BEGIN. Asking for it halfway through fails at once if another writer has it.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
DATABASES = {"default": database | {"CONN_MAX_AGE": None}}
DAILY_BACKUP = env.bool("ENDTIMES_DAILY_BACKUP", True)

# Django

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "endtimes.accounts",
    "endtimes.backups",
    "endtimes.discord",
    "sheets",
    "campaigns",
    "campaigns.search",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # first, because any of the others may answer with an error page
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "endtimes.web.compression.QuickGZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "endtimes.web.middleware.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "endtimes.web.middleware.PageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "endtimes.urls"
TEMPLATES = [
    {
        # A sheet is some 200 rows and cells, drawn again for each viewer on each change. Jinja2 keeps that cheap.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "endtimes.web.jinja.environment"},
    }
]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}},
    "progress": {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": DATA / "progress"},
}
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"class": "endtimes.logs.Discreet", "format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Below this level they log each request's address, and a webhook's is a secret.
        "httpx": {"level": "ERROR"},
        "httpcore": {"level": "ERROR"},
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "endtimes.accounts.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
# The cache is one process's own, so only a single process may keep sessions in it.
SESSION_ENGINE = f"django.contrib.sessions.backends.{'db' if POSTGRES else 'cached_db'}"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a table may meet once a month
PASSWORD_RESET_TIMEOUT = 24 * 3600
CSRF_FAILURE_VIEW = "endtimes.web.errors.stale_form"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole table may share one address
AXES_USERNAME_CALLABLE = "endtimes.accounts.forms.attempted_name"
AXES_LOCKOUT_CALLABLE = "endtimes.web.errors.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "new_password", "next"]  # axes logs failed POST data
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# REST

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["endtimes.api.access.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["endtimes.api.access.TokenAllows", "endtimes.api.access.QueryApplies"],
    "DEFAULT_PARSER_CLASSES": ["endtimes.api.encoding.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["endtimes.api.encoding.Renderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "endtimes.api.encoding.refusal",
    "NON_FIELD_ERRORS_KEY": "detail",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Endtimes",
    "VERSION": "1",
    "DESCRIPTION": "Make a token on your account page, and send it as `Authorization: Bearer TOKEN`.",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_PATCH": False,
    "COMPONENT_NO_READ_ONLY_REQUIRED": True,  # what the caller may not see is absent
    "PREPROCESSING_HOOKS": ["endtimes.api.openapi_hooks.annotated"],
    "POSTPROCESSING_HOOKS": ["endtimes.api.openapi_hooks.described"],  # omits the enum hook, so enums stay inline
}
