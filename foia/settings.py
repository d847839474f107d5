"""Embedded by default; on PostgreSQL and Redis when DATABASE_URL and REDIS_URL are set."""

from typing import Any

import dj_database_url
import django_stubs_ext

from foia import environment
from foia.locations import asset_dir, data_dir

django_stubs_ext.monkeypatch()

DATA_DIR = data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "foia.ui",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
    "foia.audit",
    "foia.accounts",
    "directive",
    "priors",
    "intake.cases",
    "intake.arrivals",
    "intake.searches",
    "intake.deadlines",
    "intake.letters",
    "intake.precedents",
    "intake.signals",
    "intake.impact",
    "intake.review",
    "intake.imports",
    "intake.setup",
    "intake.reports",
    "intake.record",
    "intake.retention",
    "intake.api",
    "intake.desk",
]

MIDDLEWARE = [
    "foia.audit.tracing.trace_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "foia.ui.middleware.SignInMiddleware",
    "foia.ui.middleware.RefusalMiddleware",
    "directive.middleware.OfficeMiddleware",
    "intake.setup.middleware.FirstRunMiddleware",
]

ROOT_URLCONF = "foia.urls"
FORM_RENDERER = "foia.ui.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [asset_dir("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "foia.ui.templatetags.ui",
                "directive.templatetags.vocabulary",
                "intake.desk.templatetags.desk",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [asset_dir("static")]
# Served straight from the installed packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "files"
# A request of 1,000,000 characters, each up to twelve bytes once a form has encoded it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 13_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    if (url := environment.text("DATABASE_URL"))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "desk.sqlite3", "CONN_MAX_AGE": 600}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.text("REDIS_URL")
# Longer than the slowest reading, a model's time-outs included.
READING_LEASE_SECONDS = environment.number("FOIA_LEASE_SECONDS", 180)

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "queue"
LOGOUT_REDIRECT_URL = "login"

# With no EMAIL_HOST there is no mail server, and letters can only be downloaded.
EMAIL_HOST = environment.text("EMAIL_HOST")
EMAIL_PORT = environment.number("EMAIL_PORT", 25)
EMAIL_HOST_USER = environment.text("EMAIL_HOST_USER")
EMAIL_HOST_PASSWORD = environment.text("EMAIL_HOST_PASSWORD")
EMAIL_USE_TLS = environment.text("EMAIL_SECURITY") == "starttls"
EMAIL_USE_SSL = environment.text("EMAIL_SECURITY") == "tls"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("DEFAULT_FROM_EMAIL", "records@localhost")

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
