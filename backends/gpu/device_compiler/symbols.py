"""Finds statics in the host's object that no C can name from outside, such as a function's own."""
from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from ir import Module
from layout import layout_of
from tools import Tools

# Marks a function's static that the host's compiler has dropped, as no code of the host reads it.
DEVICES_OWN = ".device"


def own_name(symbol: str) -> str:
    """gcc calls a function's static `work.0`, clang `function.work`, and C++ `function::work`."""
    return re.split(r"::|\.", re.sub(r"\.\d+$", "", symbol))[-1]


def name_statics(tools: Tools, module: Module, unit: str, host_object: Path) -> list[str]:
    """Renames the mutable ones that a name and a size single out, and gives objcopy's options for their symbols."""
    rows = [line.split("|") for line in tools.llvm("llvm-nm", "-C", "--format=sysv", host_object).splitlines()]
    found = [((own_name(row[0].strip()), int(row[4], 16)), f"{row[6]}:0x{row[1]}") for row in rows
             if len(row) == 7 and row[2].strip() in ("b", "d") and "OBJECT" in row[3] and ".rel.ro" not in row[6]]
    words = {word for row in rows if len(row) == 7 and "FUNC" not in row[3] for word in re.findall(r"\w+", row[0])}
    ours = {name[:-len(unit) - 1]: variable for name, variable in module.variables.items() if name.endswith(unit)}
    keys = {name: (own_name(name), layout_of(module, variable.type).size) for name, variable in ours.items()}
    counts, places = Counter([*keys.values(), *(key for key, _ in found)]), dict(found)
    names = {name: f"{name.lstrip('.').replace('.', '__dot__')}.{unit}" for name, key in keys.items()
             if "." in name and key in places and counts[key] == 2 and not ours[name].constant}
    unused = {name: f"{name}{DEVICES_OWN}.{unit}" for name, (own, _) in keys.items()
              if re.fullmatch(r"\.?\w+\.\w+(\.\d+)?", name) and own not in words and not ours[name].constant
              and not name.startswith((".compound", "..")) and "teff_impl_" not in name}
    module.rename({f"{name}.{unit}": new for name, new in {**names, **unused}.items()})
    return [f"--add-symbol={new}={places[keys[name]]},global,hidden,object" for name, new in names.items()]
