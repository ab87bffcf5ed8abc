import pytest
from django.template import Context, Engine
from django.utils import translation

SOURCE = """<b>{% translate "Play" %}</b>{% if it %}{% translate "Play" as word %}{{ word }}
{% translate it %}{% else %}{% for n in "ab" %}{% translate "Close" %}{{ n }}{% endfor %}{% endif %}"""


@pytest.mark.parametrize("languages", [("en", "ko", "en"), ("ko", "en", "ko")])
def test_a_template_gives_what_django_alone_would(languages):
    source = [("django.template.loaders.locmem.Loader", {"page": SOURCE})]
    ours, plain = (
        Engine(loaders=loaders, builtins=["django.templatetags.i18n"])
        for loaders in (
            [("sleepingqueens.runtime.web.template_loader.CachedLoader", source)],
            source,
        )
    )
    assert len(ours.get_template("page").nodelist) < len(plain.get_template("page").nodelist)
    for language in languages:
        for it in ("", "Hand", "Moves"):
            with translation.override(language):
                found, expected = (
                    e.get_template("page").render(Context({"it": it})) for e in (ours, plain)
                )
            assert found == expected
