"""The places that launch, as <teff/gpu/c_launch.h> leaves them in the IR."""
from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Optional

from ir import Module, names_in, split

KINDS = ("LOOP", "REDUCE", "EXACT", "SCAN", "ARRAY", "ARRAY_SCAN", "TEAMS", "LEAGUE")
# A static of the launching function, to which the file's name has been added.
SITE = re.compile(r".*\.teff_impl_site(\.\d+)?\.(?P<unit>teff_[0-9a-f]{16})")


@dataclass
class Site:
    variable: str
    unit: str
    prefix: str  # of the functions by which the loops call it
    name: str
    number: int
    kind: int
    rank: int  # 0 within a team
    value_bytes: int
    value_alignment: int
    argument_bytes: int
    argument_alignment: int
    arguments: str  # their type
    parts: dict[str, str]  # the item, and any identity and join

    @property
    def level(self) -> str:
        """How the name of its macro in sites.h begins."""
        return "" if self.rank else ("TEAM_", "VECTOR_")[self.number]

    @property
    def roots(self) -> list[str]:
        return [self.prefix + part for part in self.parts]


def function_of(module: Module, operand: str) -> Optional[str]:
    name = next(names_in(operand), None)
    if name in module.variables:  # a block
        return next(each for each in module.references(name) if each in module.functions)
    return name


def find_sites(module: Module) -> list[Site]:
    sites: list[Site] = []
    for variable in module.variables.values():
        match = SITE.fullmatch(variable.name)
        if match and variable.value:
            *numbers, name, shape, identity, join, item = split(variable.value[1:-1])
            parts = {"item": item, "identity": identity, "join": join}
            found = {part: function_of(module, operand) for part, operand in parts.items()}
            number, kind, rank, size, alignment, arguments, their_alignment = (int(n.split()[1]) for n in numbers)
            sites.append(Site(variable.name, match["unit"], f"teff_impl_site_{len(sites)}_", module.text_of(name),
                              number, kind, rank, size, alignment, arguments, their_alignment,
                              module.variables[next(names_in(shape))].type,
                              {part: function for part, function in found.items() if function}))
    return sites
