"""Join JavaScript modules into one script, so that a page is one file and needs no build step.

Each module keeps a scope of its own. Ours use only `import { a } from "./x.js"`,
`import * as x from "./x.js"`, and `export` before a const, function or class.
"""

from __future__ import annotations

import re
from pathlib import Path

IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "([^"]+)";$', re.M)
EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.M)


def joined(entry: Path) -> str:
    """The module at `entry`, after all that it imports."""
    numbers: dict[Path, int] = {}
    scopes: list[str] = []

    def add(path: Path) -> str:
        if path not in numbers:
            source = IMPORT.sub(
                lambda m: f"const {m[1] or m[2]} = {add((path.parent / m[3]).resolve())};",
                path.read_text(encoding="utf-8"),
            )
            names = ", ".join(name for _, name in EXPORT.findall(source))
            body = EXPORT.sub(r"\1", source)
            numbers[path] = len(scopes)
            scopes.append(
                f"const module{len(scopes)} = (() => {{\n{body}return {{ {names} }};\n}})();"
            )
        return f"module{numbers[path]}"

    add(entry.resolve())
    return "\n".join(scopes)
