"""Draws the API reference from the headers: each public declaration, under its comment and without its body.

Run alone, it prints the reference. Names that a macro generates are read from the C preprocessor's output.
"""
import os
import re
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

SOURCE = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(SOURCE / "tests/api"))
from declarations import Declaration, declarations, is_private, preprocess  # noqa: E402

MODULES = {"base": "Basics", "core": "Core", "traits": "Traits, casts and maths", "random": "Random numbers",
           "algorithms": "Algorithms", "mpi": "MPI"}
COMMENT = r"/\*.*?\*/"
CONFIG = SOURCE / "base/config.h.in"


@dataclass
class Group:
    """A comment, and the public declarations that follow it."""
    comment: str
    names: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def preprocessed() -> dict[tuple[Path, int], str]:
    """What each line of each header expands to, as a host-only file of the OpenMP backend sees it."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "teff/base/config.h")
        config.parent.mkdir(parents=True)
        config.write_text(re.sub(r"#cmakedefine.*", "", CONFIG.read_text()).replace("@TEFF_BACKEND_MACRO@", "OPENMP"))
        Path(folder, "mpi.h").touch()
        includes = [folder, *(SOURCE / name / "include" for name in ("", *MODULES, "backends/openmp"))]
        command = [os.environ.get("CC", "cc"), "-std=c11", *(f"-I{path}" for path in includes)]
        text = preprocess(command, ["teff/teff.h", "teff/mpi.h"])
    lines: dict[tuple[Path, int], str] = defaultdict(str)
    file, number = Path(), 0
    for line in text.splitlines():
        if marker := re.match(r'# (\d+) "(.*)"', line):
            file, number = Path(marker[2]), int(marker[1])
            lines[file, 0] = ""  # a header of macros alone leaves no line
        else:
            lines[file, number] += f"{line}\n"
            number += 1
    return lines


def items(text: str) -> Iterator[tuple[range, str]]:
    """The header's comments, directives, declarations and blank lines, each with the numbers of its lines."""
    item, first = "", 1
    for number, line in enumerate(text.splitlines(), 1):
        item += f"{line}\n"
        code = re.sub(COMMENT, "", item, flags=re.S).strip()
        is_balanced = sum(map(code.count, "({")) == sum(map(code.count, ")}"))
        is_whole = re.fullmatch(r"|.*[;}]|TEFF_\w+(\(.*\))?", code, re.S) and is_balanced or code.startswith("#")
        if is_whole and "/*" not in code and not code.endswith("\\"):
            yield range(first, number + 1), item.strip()
            item, first = "", number + 1


def as_generated(d: Declaration) -> tuple[str, str]:
    """The name and a declaration, without the names of parameters."""
    if d.name.endswith("_teff_value"):
        name = d.name.removesuffix("_teff_value")
        return name, f"TEFF_REDUCER({name}, {d.type}, ...);"
    if d.kind == "function":
        return d.name, re.sub(r" ?\(", f" {d.name}(", d.type, count=1) + ";"
    fields = [re.sub(r" ?(\[.*)?$", rf" {name}\1;", type_, count=1) for name, type_ in d.fields or []
              if not is_private(name)]
    return d.name, f"typedef struct {{ {' '.join(fields or ['...'])} }} {d.name};".replace("* ", "*")


def as_written(item: str, kind: str) -> str:
    if kind != "function":
        item = re.sub(rf"\n *{COMMENT}", lambda remark: "" if "impl_" in remark[0] else remark[0], item, flags=re.S)
        return re.sub(r"\n[^\n;]*\b(?:teff_)?impl\w*[^\n;]*;[^\n]*", "", item).replace("{\n}", "{ ... }")
    signature = re.split(r"[{;]", item)[0].rstrip()
    remark = re.search(rf"[;}}]( {COMMENT})$", item.splitlines()[0])
    signature = re.sub(r"\n +", "\n    ", signature.replace("TEFF_IMPL_INLINE", "TEFF_FUNCTION"))
    return f"{signature};{remark[1] if remark else ''}"


def public(item: str, expanded: str) -> list[tuple[str, str]]:
    """The names that the item declares, each with what to show."""
    if macro := re.match(r"#(?:define|cmakedefine) ((?i:teff)_\w+)(\(.*?\))?(.*)", item, re.S):
        name, value = macro[1], macro[3].strip()
        if is_private(name) or name.endswith("_H") or name == "TEFF_PICK":
            return []
        if name == "TEFF_BACKEND_":
            return [(name, "#define TEFF_BACKEND_<NAME> 1")]
        is_plain = not macro[2] and not re.search(r"IMPL|__|@|\\", value)
        return [(name, f"#define {name}{macro[2] or ''} {value if is_plain else ''}".rstrip())]
    found = [d for d in declarations(f'# 1 "include/teff/"\n{expanded}') if not is_private(d.name)
             and d.kind != "tag" and ("_teff_" not in d.name or d.name.endswith("_teff_value"))]
    if found and found[0].kind == "enumerator" and "TEFF_IMPL_" in item:  # its values come from a list
        item = re.sub(r" *TEFF_IMPL_.*", ",\n".join(f"  {row}" for row in re.findall(r"\w+ = \d+", expanded)[1:]), item)
    if found and not re.match(r"TEFF_\w+\(", item):
        return [(found[-1].name, as_written(item, found[-1].kind))]
    return [as_generated(d) for d in found]


def family(name: str) -> str:
    return re.sub(r"(?<=_)(?:[fiuc]|bf|view)\d+(?:x\d)?|_r[nzdu]$|f$", "", name)


def groups(header: Path, expansions: dict[tuple[Path, int], str], seen: set[str]) -> Iterator[Group]:
    """A comment covers its paragraph, and those after it that start with the same name for another type. One that
    stands alone covers everything up to the next."""
    group, after_blank, is_heading, previous = Group(""), False, False, ""
    for numbers, item in list(items(header.read_text()))[1:]:
        if item.startswith("/*"):
            yield group
            group, after_blank, is_heading = Group(item), False, False
        is_heading |= not item and previous.startswith("/*")
        after_blank |= not item and not is_heading
        previous = item
        for name, shown in public(item, "".join(expansions[header, number] for number in numbers)):
            if name in seen:
                continue
            if after_blank and family(name) not in map(family, group.names):
                yield group
                group = Group("")
            after_blank = False
            seen.add(name)
            group.names.append(name)
            group.lines.append(shown)
    yield group


def reference() -> tuple[str, list[str]]:
    """The Markdown, with links from docs/reference/, and a line for each group of names that lacks a comment."""
    seen: set[str] = set()
    expansions, text, problems = preprocessed(), "", []
    read = {file for file, _ in expansions} | {CONFIG}
    for module, title in MODULES.items():
        text += f"\n## {title}\n"
        for header in sorted(file for file in (SOURCE / module).rglob("*.h*") if file in read):
            found = [group for group in groups(header, expansions, seen) if group.names]
            if not found:
                continue
            path = header.relative_to(SOURCE)
            problems += [f"{path}: no comment says what these are: {' '.join(group.names)}"
                         for group in found if not group.comment]
            summary = re.findall(r"\A/\* (.*?)(?:\n\n|\*/)", header.read_text(), re.S)[0].replace("<", "&lt;")
            summary = re.sub(r"docs/([\w/-]+\.md)", r"[\1](../\1)", " ".join(summary.split()))
            code = "\n\n".join("\n".join([group.comment, *group.lines]) for group in found)
            text += f"\n### {header.name.removesuffix('.in')}\n\n{summary} ([source](../../{path}))\n"
            text += f"\n```c\n{code}\n```\n"
    return text, problems


if __name__ == "__main__":
    markdown, missing = reference()
    print(markdown)
    sys.exit("\n".join(missing) or None)
