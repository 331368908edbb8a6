"""usage: exports.py LIBRARY CC FOLDER...

Checks that a shared libteff exports each public function that the headers in the FOLDERs declare, and no other name
that looks public."""
import re
import subprocess
import sys

from declarations import declarations, is_private, preprocess


def main(library: str, compiler: str, *folders: str) -> list[str]:
    text = preprocess([compiler, *(f"-I{folder}" for folder in folders)], ["teff/teff.h"])
    functions = [d for d in declarations(text) if d.kind == "function" and not is_private(d.name)]
    declared = {d.name for d in functions} - {d.name for d in functions if d.defined}
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", "--format=just-symbols", library], text=True)
    # A function's copy for vectors has its name after _ZGV and the vector's shape.
    exported = {name for name in symbols.split() if not is_private(re.sub(r"^_ZGV[^_]+_", "", name))}
    return ([f"{name} is declared and not exported" for name in sorted(declared - exported)]
            + [f"{name} is exported and not declared" for name in sorted(exported - declared)])


if __name__ == "__main__":
    sys.exit("\n".join(main(*sys.argv[1:])) or None)
