"""Checks that only its header, the list and tuned paths name an engine or its algorithm. It needs no build."""
import re
import sys
from pathlib import Path

from includes import MAY_USE, SOURCE

HEADERS = "random/include/teff/random"
LIST = f"{HEADERS}/engine_list.h"
# These may name any engine, and so may a paragraph whose comment says "A tuned path". The tables are for all of them.
FREE = (LIST, "random/src/generator/", f"{HEADERS}/team_mtgp32.h", "random/tables/", f"{HEADERS}/engines/jumps.h")


def main() -> list[str]:
    rows = re.findall(r"^  X\(teff_(\w+), \w+, \d+, (\w+),", (SOURCE / LIST).read_text(), re.M)
    assert ("xorwow", "xorwow") in rows
    owners = {name: algorithm for engine, algorithm in rows for name in (engine, algorithm)}
    problems = []
    for file in sorted(file for module in (*MAY_USE, "tools") for file in (SOURCE / module).rglob("*")):
        path = str(file.relative_to(SOURCE))
        if not file.is_file() or file.suffix in (".md", ".pyc") or path.startswith(FREE) or path.startswith("tests/"):
            continue
        text = file.read_text()
        # An algorithm's files may build on another, whose header they include.
        allowed = {file.stem.split("_")[0], *re.findall(r"engines/(\w+)\.h", text)} if "/engines/" in path else set()
        code = "\n\n".join(part for part in text.split("\n\n") if "A tuned path" not in part)
        code = re.sub(r"/\*.*?\*/|^ *(?:#include|!)[^\n]*", "", code, flags=re.S | re.M).lower()
        problems += [f"{path} names {name}, which only its header, the list and tuned paths may"
                     for name, algorithm in owners.items() if name in code and algorithm not in allowed]
    return problems


if __name__ == "__main__":
    sys.exit("\n".join(main()) or None)
