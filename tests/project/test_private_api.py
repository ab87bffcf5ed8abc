"""Each use of what a dependency does not document stays in one module, with its guards."""

import ast
import inspect
import tomllib
from importlib import import_module
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tools.stack import ROOT

# Our module: the dependency, the private names that it uses, and the tests of what it gains by them.
USES = {
    "accounts.admin": ("django", {"_get_validation_exclusions"}, "accounts/test_names.py"),
    "accounts.auth": (
        "django-allauth",
        {"_check_password", "_get_login_attempts_cache_key"},
        "accounts/test_addresses.py",
    ),
    "accounts.cache": ("django", {"_base_set"}, "stack/test_full_disk.py"),
    "accounts.rate_limits": ("django-allauth", set(), "accounts/test_addresses.py"),
    "accounts.reset_links": ("django", {"_make_hash_value"}, "accounts/test_addresses.py"),
    "games.notifications.channels.chat": ("apprise", set(), "notifications/test_chat.py"),
    "sleepingqueens.celery": ("celery", set(), "runtime/test_worker_pool.py"),
    "sleepingqueens.runtime.database.postgres.base": (
        "django",
        {"_configure_connection", "_prepare_cursor", "_set_autocommit"},
        "stack/test_services.py",
    ),
    "sleepingqueens.runtime.database.prepared": (
        "django",
        {"_iterable_class", "_prefetch_related_lookups"},
        "runtime/test_prepared.py",
    ),
    "sleepingqueens.runtime.folder_broker": (
        "kombu",
        {"_deliver", "_get", "_put", "_queue_bind", "_size"},
        "runtime/test_folder_broker.py",
    ),
    "sleepingqueens.runtime.settings_file": (
        "python-dotenv",
        set(),
        "runtime/test_settings_file.py",
    ),
    "sleepingqueens.runtime.web.bridge": ("a2wsgi", set(), "stack/test_odd_requests.py"),
}
# These start with an underscore only to keep clear of users' names, and are documented.
DOCUMENTED = {"_meta", "_state", "_default_manager", "_base_manager", "_exit"}
DOCUMENTED |= {"_replace", "_asdict", "_fields", "_field_defaults"}
PACKAGES = ("accounts", "games", "sleepingqueens")


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in DOCUMENTED


def overrides(module):
    """The names of our private methods that replace a dependency's."""
    for ours in vars(module).values():
        if inspect.isclass(ours) and ours.__module__ == module.__name__:
            theirs = [base for base in ours.__mro__ if not base.__module__.startswith(PACKAGES)]
            for name, method in vars(ours).items():
                if is_private(name) and inspect.isfunction(method):
                    yield from (name for base in theirs if name in vars(base))


def private_names_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    methods = {
        node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    }
    own = methods | {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    found = {node.attr for node in attributes if is_private(node.attr)} - own
    if any(map(is_private, methods)) and any(isinstance(node, ast.ClassDef) for node in nodes):
        found |= set(overrides(import_module(name_of(path))))
    return found


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def test_every_private_name_is_listed_and_every_override_still_overrides():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    used = {name_of(p): private_names_in(p) for p in paths if "migrations" not in p.parts}
    listed = {module: names for module, (_, names, _) in USES.items() if names}
    assert {module: names for module, names in used.items() if names} == listed


@pytest.mark.parametrize("module", USES)
def test_the_next_minor_version_is_not_let_in_untried(module):
    dependency, _, tests = USES[module]
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (allowed,) = (r.specifier for r in map(Requirement, declared) if r.name == dependency)
    tried = Version(version(dependency))
    assert tried in allowed and f"{tried.major}.{tried.minor + 1}" not in allowed
    assert (ROOT / "tests" / tests).is_file()
