"""Checks that the libraries' files have an order: no object needs one that needs it, and no header includes itself.

The arguments are the nm program and a file that lists the objects.
"""
import graphlib
import re
import subprocess
import sys
from pathlib import Path
from typing import Optional

from includes import MAY_USE, SOURCE, files

# These are a part of the header that reads them, and name it only so that each compiles alone. The list of engines is
# read in several ways, and brings their headers in only one.
REREAD = {"checked_index.h", "checked_memory.h", "checked_pool.h", "engine_list.h"}

Graph = dict[str, dict[str, str]]  # for each file, those that it needs and what for


def object_graph(nm: str, objects: list[str]) -> Graph:
    listing = subprocess.run([nm, "-A", "-P", "-g", *objects], check=True, stdout=subprocess.PIPE, text=True).stdout
    symbols = re.findall(r"^(?:.*\.dir/)?(.*): (\S+) (\S)", listing, re.M)
    # A weak definition, such as a template's, is in every file that uses it.
    owners = {name: file for file, name, kind in symbols if kind in "BCDRT"}
    graph: Graph = {}
    for file, name, kind in symbols:
        if kind == "U" and name in owners:
            graph.setdefault(file, {})[owners[name]] = name
    if not graph:
        sys.exit(f"{nm} found no object that uses another")
    return graph


def include_graph() -> Graph:
    """An installed header goes by the name that reaches it, so those that backends supply alike count as one."""
    def name_of(file: Path) -> str:
        return re.sub(r".*/(?=teff/)", "", str(file.resolve().relative_to(SOURCE)))

    graph: Graph = {}
    for file in (file for module in MAY_USE for file in files(module)):
        for mark, name in re.findall(r'^\s*#\s*include\s*([<"])(.*?)[>"]', file.read_text(), re.M):
            if file.name not in REREAD:
                graph.setdefault(name_of(file), {})[name if mark == "<" else name_of(file.parent / name)] = "the text"
    return graph


def describe_cycle(graph: Graph) -> Optional[str]:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        steps = "".join(f"\n  {user} needs {graph[user][owner]} of {owner}" for user, owner in zip(cycle, cycle[1:]))
        return "these files need each other:" + steps
    return None


if __name__ == "__main__":
    # A component may not have been built.
    objects = [name for name in Path(sys.argv[2]).read_text().splitlines() if Path(name).exists()]
    sys.exit(describe_cycle(object_graph(sys.argv[1], objects)) or describe_cycle(include_graph()))
