"""Every setting that an operator can change is listed in docs/operating.md."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from .runtime import environment as env
from .runtime import service_urls, settings_file
from .runtime.web import static_files

django_stubs_ext.monkeypatch()
settings_file.load()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = settings_file.data_dir()
IS_INSTALLED = bool(env.text("SQ_INSTALLED"))  # by `setup`, whose command and service say so
BASE_URL = env.base_url()
BOT_DELAY = env.number("SQ_BOT_DELAY", 1, least=0, most=60)
SIGNUP = env.choice("SQ_SIGNUP", "open", "invited")
REDIS_URL = service_urls.redis_url()
HTTPS = BASE_URL.startswith("https:")
TRUSTED_PROXIES = env.networks("SQ_TRUSTED_PROXIES", "127.0.0.1 ::1" if HTTPS else "")
REQUESTS_PER_SECOND = env.number("SQ_REQUESTS_PER_SECOND", 1000, least=1, most=1e6)
METRICS_TOKEN = env.text("SQ_METRICS_TOKEN")
MAKES_BACKUPS = env.choice("SQ_BACKUPS", "daily", "off") == "daily"
BACKUP_COPY = env.backup_place("SQ_BACKUP_COPY")
# The browsers' push services. An endpoint comes from a user, so no other host is ever called.
PUSH_ORIGINS = [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",  # Chromium builds that are not Chrome
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
    *(origin.rstrip("/").lower() for origin in env.words("SQ_EXTRA_PUSH_ORIGINS")),
]
# Chat servers that players may name, besides the four services' own.
CHAT_ORIGINS = [origin.rstrip("/").lower() for origin in env.words("SQ_EXTRA_CHAT_ORIGINS")]

GIVEN_SECRET_KEY = env.text("SQ_SECRET_KEY")
if GIVEN_SECRET_KEY and len(GIVEN_SECRET_KEY) < 32:
    raise ImproperlyConfigured("SQ_SECRET_KEY must be at least 32 characters long.")
# Only what a new site starts with: accounts/keys.py replaces it with the one in the database.
SECRET_KEY = GIVEN_SECRET_KEY or SimpleLazyObject(lambda: env.stored_secret_key(DATA_DIR))
DEBUG = False
_HOST = urlsplit(BASE_URL).hostname or ""
ALLOWED_HOSTS = [
    f"[{_HOST}]" if ":" in _HOST else _HOST,
    *("localhost", "127.0.0.1", "[::1]"),
    *env.hosts("SQ_ALLOWED_HOSTS"),
]

INSTALLED_APPS = [
    "sleepingqueens.runtime",
    "accounts",
    "games",
    "games.matchmaking",
    "games.circles",
    "games.puzzles",
    "games.badges",
    "games.owner",
    "games.api",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.api.middleware.take_api_requests",
    "games.site.styles.serve_lean",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "sleepingqueens.runtime.web.middleware.protect_pages",
    "accounts.sessions.Middleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "accounts.cookies.keep_own_form_token",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.follow_reader",
    "accounts.sides.take_side",
    "accounts.browser.keep_guests",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.expected.expect_reader",
    "games.play.views.care.KeepInCare",
    "sleepingqueens.runtime.live.passes.renew_passes",
    "sleepingqueens.runtime.live.upgrades.reload_outdated_pages",
    "sleepingqueens.runtime.web.mangled_links.mend_links",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "sleepingqueens.urls"
API_PREFIX = "/api/v1/"
PULSE_SECONDS = 2
_PACKAGED_TEMPLATES = PACKAGE_DIR / "templates"  # where the wheel puts them
_TEMPLATE_LOADERS = [
    "sleepingqueens.runtime.web.template_loader.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _PACKAGED_TEMPLATES
            if _PACKAGED_TEMPLATES.is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "sleepingqueens.runtime.mail_folder.for_templates",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.queens",
            ],
        },
    }
]

DATABASES = {"default": service_urls.database(DATA_DIR)}
SHORT_TRANSACTIONS = False  # web processes and workers turn it on; commands take their time
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# The cache holds rate limits: in the database they are shared, and outlive a Redis outage.
CACHES = {
    "default": {
        "BACKEND": "accounts.cache.PatientCache",
        "LOCATION": "rate_limits",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.auth.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
# accounts/cookies.py gives SESSION_COOKIE_NAME the site's own value, so read it only in a request.
SESSION_COOKIE_AGE = 180 * 24 * 3600
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # guests may sign up or in; the views send members on
ACCOUNT_ADAPTER = "accounts.auth.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "add_email": "accounts.forms.AddressForm",
    "reset_password": "accounts.forms.ResetForm",
    "user_token": "accounts.forms.ResetLinkForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_UNIQUE_EMAIL = False  # children often use a parent's address
ACCOUNT_MAX_EMAIL_ADDRESSES = 3
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
# Per-address limits leave room for a classroom behind one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "240/m/ip",
    "login_failed": "120/m/ip,5/5m/key",
    "reset_password": "60/m/ip,5/15m/key",
    "reset_password_from_key": "120/m/ip",
    "confirm_email": None,  # accounts/letters.py limits these, and says when it does
    "manage_email": "30/m/user",
    "make_guest": "120/10m/ip",
    "wrong_table_code": "60/5m/ip",
    "sign_in_link": "20/10m/user",
    "mail_code": "60/m/ip,5/15m/key",
    "try_mail_code": "120/m/ip,10/15m/key",
    "upload_record": "60/10m/ip",
    "test_chat": "10/10m/user,60/10m/ip",
    "make_bot": "30/h/user",
    "delete_account": "5/5m/user",
}

globals().update(service_urls.email())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = service_urls.mail_sender(
    f"Sleeping Queens <queens@{'localhost' if ':' in _HOST else _HOST}>"
)

LANGUAGE_CODE = "en"
LANGUAGES = [  # each by its own name
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("pt-br", "Português (Brasil)"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("zh-hans", "简体中文"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Files are served straight from the apps, under an address that changes when any of them does.
_JOINS_THE_SHEETS = PACKAGE_DIR.parent / "games/site/styles.py"
STATIC_URL = (
    f"/static/{static_files.digest([_JOINS_THE_SHEETS, *static_files.of(INSTALLED_APPS)])}/"
)
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 30 * 24 * 3600

MAX_BODY_BYTES = 64_000
MAX_UPLOAD_BYTES = 3_100_000  # a 1 MB record, pasted and percent-encoded
# A class list of 20,000 characters takes up to 12 bytes for each, and is sent with its names.
LARGER_BODIES = {"/records/": MAX_UPLOAD_BYTES, r"/circles/\w+/children/": 600_000}
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_UPLOAD_BYTES
CSRF_FAILURE_VIEW = "accounts.views.csrf_failure"
CSRF_TRUSTED_ORIGINS = [BASE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# It asks for HSTS preload, which binds a whole domain and takes months to undo.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
# Browsers log an error when they get this header over plain HTTP on a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "sleepingqueens.runtime.logs.JsonFormatter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json"},
        "none": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "apprise": {"handlers": ["none"], "propagate": False},  # it names topics and chats
        "django.request": {"level": "ERROR"},
        "games": {"level": "INFO"},
        "sleepingqueens": {"level": "INFO"},
    },
}
