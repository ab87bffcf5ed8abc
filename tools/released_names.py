"""`python -m tools.released_names FOLDER` lists the names that a program may use in that checkout."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

PACKAGES = ("accounts", "games", "sleepingqueens")
Names = dict[str, list[str] | None]  # the parameters of a function, with `*` before keywords


def names_in(root: Path) -> Names:
    found: Names = {}
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        if "migrations" not in path.parts and path.name != "__main__.py":
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            prefix = module.removesuffix(".__init__") + ":"
            found |= dict(_public(ast.parse(path.read_text()).body, prefix))
    return found


def _public(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, list[str] | None]]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name[0] != "_":
            named = [a.arg for a in node.args.args if a.arg not in ("self", "cls")]
            yield prefix + node.name, [*named, "*", *(a.arg for a in node.args.kwonlyargs)]
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_" and node.name != "Meta":
            yield prefix + node.name, None
            methods: list[ast.stmt] = [n for n in node.body if isinstance(n, ast.FunctionDef)]
            yield from _public(methods, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name) and target.id.isupper() and target.id[0] != "_":
                    yield prefix + target.id, None


def as_json(names: Names) -> str:
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in names.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    print(as_json(names_in(Path(sys.argv[1]))), end="")
