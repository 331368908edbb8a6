"""Constant expressions, which cannot hold what an instruction computes."""
from __future__ import annotations

import re

from ir import end_of_group, first_type, split

EXPRESSION = re.compile(r"\b(getelementptr|ptrtoint|inttoptr|bitcast|trunc|zext|sext|add|sub|mul|and|or|xor|shl|lshr|"
                        r"ashr|icmp|select)(?: [a-z]+(?:\([^)]*\))?)* \(")


def as_instructions(text: str, mark: str, before: list[str], prefix: str = "") -> str:
    """Takes out each expression that holds `mark`, and appends its instruction to `before`."""
    start = 0
    while True:
        match = EXPRESSION.search(text, start)
        if not match:
            return text
        start = end_of_group(text, match.end() - 1)
        if mark not in text[match.start():start]:
            continue
        parts = split(as_instructions(text[match.end():start - 1], mark, before, prefix))
        if len(parts) == 2 and match[1] != "getelementptr":
            parts[1] = parts[1][len(first_type(parts[1])):]
        name = f"{prefix or mark}.part{len(before)}"
        opcode = re.sub(r" inrange\(.*?\)", "", match[0][:-1])
        before.append(f"  {name} = {opcode}{', '.join(parts)}")
        text, start = text[:match.start()] + name + text[start:], match.start()
