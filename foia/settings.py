"""Embedded by default; on PostgreSQL and Redis when DATABASE_URL and REDIS_URL are set."""

from datetime import timedelta
from typing import Any

import dj_database_url
import django_stubs_ext

from foia import environment
from foia.locations import asset_dir, data_dir

django_stubs_ext.monkeypatch()

DATA_DIR = data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

# The address at which staff reach the desk. With https, a proxy is taken to stand in front.
PUBLIC_URL = environment.address("FOIA_URL")
# The address at which requesters and custodians do, if it is another.
_OUTSIDE = environment.address("FOIA_OUTSIDE_URL")
OUTSIDE_URL = (_OUTSIDE.geturl() or PUBLIC_URL.geturl()).rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [PUBLIC_URL.hostname, _OUTSIDE.hostname])]
CSRF_TRUSTED_ORIGINS = [f"{PUBLIC_URL.scheme}://{PUBLIC_URL.netloc}"] if PUBLIC_URL.netloc else []
BEHIND_TLS = PUBLIC_URL.scheme == "https"
TRUSTED_PROXY = environment.text("FOIA_TRUSTED_PROXY", "127.0.0.1" if BEHIND_TLS or _OUTSIDE.netloc else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_TLS
SECURE_SSL_HOST = PUBLIC_URL.netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_TLS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_TLS
CSRF_COOKIE_HTTPONLY = True

INSTALLED_APPS = [
    # First, so that their templates and commands replace Django's.
    "foia.ui",
    "foia.accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "axes",
    "django_htmx",
    "ninja",
    "foia.audit",
    "foia.accounts.tokens",
    "directive",
    "priors",
    "intake.casework.cases",
    "intake.casework.arrivals",
    "intake.casework.searches",
    "intake.casework.letters",
    "intake.casework.features",
    "intake.casework.outsiders",
    "intake.casework.numbering",
    "intake.casework.tracks",
    "intake.casework.identity",
    "intake.casework.exemptions",
    "intake.casework.billing",
    "intake.casework.consultations",
    "intake.casework.appeals",
    "intake.casework.custodians",
    "intake.casework.mailbox",
    "intake.oversight.file_index",
    "intake.oversight.precedents",
    "intake.casework.cautions",
    "intake.oversight.impact",
    "intake.oversight.review",
    "intake.oversight.asked_before",
    "intake.oversight.notifications",
    "intake.oversight.annual_report",
    "intake.office.imports",
    "intake.office.setup",
    "intake.office.retention",
    "intake.api",
    "intake.api.public.library",
    "intake.api.public.portal",
]

MIDDLEWARE = [
    "foia.ops.health.HealthMiddleware",
    "foia.audit.tracing.trace_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "foia.ui.middleware.BrowserPolicyMiddleware",
    "foia.ui.middleware.NoNulMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "foia.accounts.middleware.IdleMiddleware",
    "foia.ui.middleware.SignInMiddleware",
    "foia.accounts.middleware.SecondFactorMiddleware",
    "foia.ui.middleware.PostOnlyMiddleware",
    "foia.ui.middleware.RefusalMiddleware",
    "foia.audit.middleware.edits_in_turn",
    "directive.middleware.OfficeMiddleware",
    "intake.office.setup.middleware.FirstRunMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "axes.middleware.AxesMiddleware",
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
                "intake.casework.desk.templatetags.desk",
                "intake.casework.features.templatetags.features",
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
DATA_UPLOAD_MAX_NUMBER_FIELDS = DATA_UPLOAD_MAX_NUMBER_FILES = 10_000
# All the files of one upload together.
MAX_UPLOAD_BYTES = max(1, environment.number("FOIA_UPLOAD_GB", 10)) << 30
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "foia.ui.uploads.SharedSpoolUploadHandler",
]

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
READING_LEASE_SECONDS = max(1, environment.number("FOIA_LEASE_SECONDS", 20))
# Calls a minute for each API token. 0 sets no limit.
API_RATE = environment.number("FOIA_API_RATE", 10_000)
# Pages a minute for each network, among those that need no account. 0 sets no limit.
PUBLIC_RATE = environment.number("FOIA_PUBLIC_RATE", 600)
# Requests that one network may file through the public form in an hour. 0 sets no limit.
PUBLIC_FILINGS = environment.number("FOIA_PUBLIC_FILINGS", 60)

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Both together, so that a stranger cannot lock a colleague out from elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_ENABLE_ADMIN = False
SESSION_COOKIE_AGE = 60 * max(5, environment.number("FOIA_IDLE_MINUTES", 30))
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
PASSWORD_RESET_TIMEOUT = 3600
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "queue"
LOGOUT_REDIRECT_URL = "login"

SECOND_FACTOR = environment.choice("FOIA_SECOND_FACTOR", ["optional", "required", "with-password"])
OIDC_ISSUER = environment.secure_url("FOIA_OIDC_ISSUER")
OIDC_CLIENT_ID = environment.needed_with("FOIA_OIDC_ISSUER", "FOIA_OIDC_CLIENT_ID")
OIDC_CLIENT_SECRET = environment.text("FOIA_OIDC_CLIENT_SECRET")
OIDC_NAME = environment.text("FOIA_OIDC_NAME", "your work account")
OIDC_SCOPES = environment.text("FOIA_OIDC_SCOPES", "openid profile email").split()
OIDC_GROUPS_CLAIM = environment.text("FOIA_OIDC_GROUPS_CLAIM", "groups")
OIDC_GROUPS = {
    "officer": environment.listed("FOIA_OIDC_OFFICER_GROUPS"),
    "supervisor": environment.listed("FOIA_OIDC_SUPERVISOR_GROUPS"),
    "admin": environment.listed("FOIA_OIDC_ADMIN_GROUPS"),
}
ACCOUNT_ADAPTER = "foia.accounts.adapter.AccountAdapter"
SOCIALACCOUNT_ADAPTER = "foia.accounts.sso.adapter.SsoAdapter"
# Wrong codes, for one user from any address. allauth's limit by address would stop a whole office.
ACCOUNT_RATE_LIMITS = {"login_failed": "20/15m/key"}
MFA_TOTP_ISSUER = "FOIA Desk"
MFA_TOTP_TOLERANCE = 1

# OAuth 2, for each of the two mail servers that is given a user and no password.
MAIL_TOKEN_URL = environment.secure_url("FOIA_MAIL_TOKEN_URL")
MAIL_CLIENT_ID = environment.needed_with("FOIA_MAIL_TOKEN_URL", "FOIA_MAIL_CLIENT_ID")
MAIL_CLIENT_SECRET = environment.text("FOIA_MAIL_CLIENT_SECRET")
MAIL_REFRESH_TOKEN = environment.text("FOIA_MAIL_REFRESH_TOKEN")
MAIL_SCOPE = environment.text("FOIA_MAIL_SCOPE")

IMAP_HOST = environment.text("FOIA_IMAP_HOST")
IMAP_SECURITY = environment.choice("FOIA_IMAP_SECURITY", ["tls", "starttls"])
IMAP_PORT = environment.number("FOIA_IMAP_PORT", 993 if IMAP_SECURITY == "tls" else 143)
IMAP_USER = environment.needed_with("FOIA_IMAP_HOST", "FOIA_IMAP_USER")
IMAP_PASSWORD = environment.text("FOIA_IMAP_PASSWORD")
IMAP_FOLDER = environment.text("FOIA_IMAP_FOLDER", "INBOX")
IMAP_SINCE = environment.day("FOIA_IMAP_SINCE")
IMAP_SECONDS = environment.number("FOIA_IMAP_SECONDS", 60)

# With no EMAIL_HOST there is no mail server, and letters can only be downloaded.
EMAIL_HOST = environment.text("EMAIL_HOST")
EMAIL_PORT = environment.number("EMAIL_PORT", 25)
EMAIL_HOST_USER = environment.text("EMAIL_HOST_USER")
EMAIL_HOST_PASSWORD = environment.text("EMAIL_HOST_PASSWORD")
EMAIL_BY_TOKEN = bool(MAIL_TOKEN_URL and EMAIL_HOST_USER and not EMAIL_HOST_PASSWORD)
if EMAIL_BY_TOKEN:
    EMAIL_BACKEND = "foia.mail_oauth.EmailBackend"
# A password or a token goes unencrypted only if that is asked for by name.
EMAIL_SECURITY = environment.choice(
    "EMAIL_SECURITY",
    ["starttls", "tls", "none"] if EMAIL_HOST_PASSWORD or EMAIL_BY_TOKEN else ["none", "starttls", "tls"],
)
EMAIL_USE_TLS = EMAIL_SECURITY == "starttls"
EMAIL_USE_SSL = EMAIL_SECURITY == "tls"
# To connect and sign in. A letter then waits longer: see intake.casework.letters.mailing.
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("DEFAULT_FROM_EMAIL", "records@localhost")

USE_I18N = False
TIME_ZONE = "UTC"

LOG_LEVEL = environment.choice("FOIA_LOG_LEVEL", ["warning", "info", "error"]).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "foia.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    # Libraries stay at WARNING whatever is asked: below it, some of them log what they send.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "foia": {"level": LOG_LEVEL},
        "intake": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "WARNING"},
        # Their warnings quote addresses and what was typed as a username.
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
