"""Templates are written for their readers. They lose their indentation as they load, and what
depends on the language alone is rendered once for each.
"""

import re
from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Origin, Template
from django.template.base import TextNode
from django.template.loaders import base, cached, filesystem
from django.utils.translation import get_language

_ONLY_A_CONTROL_TAG = re.compile(
    r"\n *(\{% (?:end)?(?:if|elif|else|for|with|block|get_current_language)\b[^%]*%\})(?=\n)"
)
_LINE_BREAK = re.compile(r"(<textarea.*?</textarea>)|\n\s*", re.DOTALL)
_FIXED_TAG = re.compile(r"""(translate|static|url|art|part)( "[^"]*"| '[^']*'| context)+""")


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        source = _ONLY_A_CONTROL_TAG.sub(r"\1", source)
        return _LINE_BREAK.sub(lambda found: found[1] or " ", source).strip()


class _Folding(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _fold(template.nodelist)
        return template


class CachedLoader(cached.Loader, _Folding):
    """Keeps what `_Folding` gives it."""


class _Fixed(Node):
    child_nodelists = ()

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = NodeList(nodes)
        self._rendered: dict[tuple[str | None, bool], str] = {}

    def render(self, context: Context) -> str:
        key = get_language(), context.autoescape
        if key not in self._rendered:
            self._rendered[key] = self._nodes.render(context)
        return self._rendered[key]


def _fold(nodes: NodeList) -> None:
    folded: list[Node] = []
    for is_fixed, group in groupby(nodes, _is_fixed):
        run = list(group)
        has_a_tag = not all(isinstance(node, TextNode) for node in run)
        folded += [_Fixed(run)] if is_fixed and has_a_tag else run
    nodes[:] = folded
    for node in folded:
        branches = [branch for _if, branch in getattr(node, "conditions_nodelists", ())]
        for inner in branches or (getattr(node, name, None) for name in node.child_nodelists):
            if inner:
                _fold(inner)


def _is_fixed(node: Node) -> bool:
    token: Any = node.token
    return isinstance(node, TextNode) or bool(
        token.token_type.name == "BLOCK" and _FIXED_TAG.fullmatch(token.contents)
    )
