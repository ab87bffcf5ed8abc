from importlib import import_module

LOCALES = (
    "es_ES es_MX es_CO es_AR fr_FR fr_CA de_DE de_AT de_CH pt_BR pt_PT ja_JP ko_KR zh_CN en_GB"
)


def ordinary_names():
    """Faker's lists of given and family names, in each script that it has them in."""
    found = set()
    for locale in LOCALES.split():
        people = import_module(f"faker.providers.person.{locale}").Provider
        for kind in dir(people):
            listed = getattr(people, kind)
            if kind.startswith(("first_", "last_")) and not callable(listed):
                for name in listed:
                    found.update([name] if isinstance(name, str) else name)
    return sorted(found)
