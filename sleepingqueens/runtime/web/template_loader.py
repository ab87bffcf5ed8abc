"""Templates are indented for their readers, and lose that as they load."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_ONLY_A_CONTROL_TAG = re.compile(
    r"\n *(\{% (?:end)?(?:if|elif|else|for|with|block|get_current_language)\b[^%]*%\})(?=\n)"
)
_ONLY_A_COMMENT = re.compile(r"\n *\{#.*#\}(?=\n)")
_LINE_BREAK = re.compile(r"(<textarea.*?</textarea>)|\n\s*", re.DOTALL)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        source = _ONLY_A_CONTROL_TAG.sub(r"\1", _ONLY_A_COMMENT.sub("", source))
        return _LINE_BREAK.sub(lambda found: found[1] or " ", source).strip()
