"""What a run of the benchmarks found, and the figures that follow from it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

KOKKOS = "Kokkos"
STREAM_KERNELS = ["copy", "mul", "add", "triad", "dot"]

# The headline: rows of bench_applications.
APPLICATIONS = ["molecular dynamics", "Asian option", "neutron transport", "conjugate gradients", "plasma"]

# The kernels that stand for the rest: each one's label, program and name.
TEN_ROWS = [
    ("triad", "core", "triad"),
    ("dot product", "core", "dot, full size"),
    ("dot product of 2^20", "core", "dot of 2^20 to host"),
    ("dot product of 1024", "core", "dot of 1024 to host"),
    ("scan", "core", "scan"),
    ("launch of 32 items", "core", "launch of 32 items"),
    ("7-point stencil", "core", "7-point stencil"),
    ("fill with uniform doubles", "core", "fill with uniform doubles"),
    ("64 normals an item", "pools", "64 normals, Philox in kernel"),
    ("two uniforms an item", "pools", "2 uniforms, Philox in kernel"),
]
COMPILE_TARGET = 0.25


@dataclass
class Peer:
    name: str
    seconds: float
    target: float


@dataclass
class Row:
    name: str
    seconds: float
    bytes: float
    limit_seconds: float
    limited_by: str
    peers: list[Peer]

    @property
    def kokkos(self) -> Peer | None:
        return next((peer for peer in self.peers if peer.name == KOKKOS), None)

    @property
    def native(self) -> Peer | None:
        return next((peer for peer in self.peers if peer.name != KOKKOS), None)

    @property
    def misses(self) -> bool:
        return any(self.ratio(peer) > peer.target > 0 for peer in self.peers)

    def ratio(self, peer: Peer) -> float:
        return self.seconds / peer.seconds


@dataclass
class Figure:
    name: str
    unit: str
    value: float
    target: float


@dataclass
class Run:
    """One process. `variant` is empty if it had the whole machine, and otherwise says what it had."""

    program: str
    variant: str
    threads: int
    failure: str = ""
    text: str = ""  # what the program printed in place of rows
    rows: list[Row] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)

    def drop_targets(self) -> None:
        for row in self.rows:
            for peer in row.peers:
                peer.target = 0


@dataclass
class Results:
    setup: dict[str, str]
    device: dict[str, Any] = field(default_factory=dict)
    tests: dict[str, list[str]] = field(default_factory=dict)
    compile_seconds: dict[str, float] = field(default_factory=dict)
    runs: list[Run] = field(default_factory=list)

    @property
    def on_cpu(self) -> bool:
        return self.setup["backend"] == "openmp"

    @property
    def label(self) -> str:
        if self.on_cpu:
            return f"{self.device.get('compute_units', '')} CPU threads".strip()
        return str(self.device.get("name", self.setup["backend"]))

    def describe(self, run: Run) -> str:
        """What the run had of the machine."""
        return run.variant if self.on_cpu and run.variant else f"{self.label} {run.variant}".strip()

    def run(self, program: str, variant: str = "") -> Run:
        found = (run for run in self.runs if (run.program, run.variant) == (program, variant))
        return next(found, Run(program, variant, 0))

    def row(self, program: str, name: str, variant: str = "") -> Row | None:
        return next((row for row in self.run(program, variant).rows if row.name == name), None)

    def stream_rows(self, kernel: str) -> dict[int, Row]:
        """One of BabelStream's kernels, by the logarithm of its size."""
        parts = [(row.name.partition(" 2^"), row) for row in self.run("babelstream").rows]
        return {int(size): row for (name, _, size), row in parts if name == kernel}

    def applications(self) -> dict[str, Row]:
        return {name: row for name in APPLICATIONS if (row := self.row("applications", name))}

    def kernels(self) -> dict[str, Row]:
        return {label: row for label, program, name in TEN_ROWS if (row := self.row(program, name))}


def ratios(rows: dict[str, Row], over_kokkos: bool) -> dict[str, float]:
    """Of the rows that have that kind of peer."""
    return {label: row.ratio(peer) for label, row in rows.items() if (peer := row.kokkos if over_kokkos else row.native)}


def parse_row(record: dict[str, Any]) -> Row:
    record["peers"] = [Peer(**peer) for peer in record["peers"]]
    return Row(**record)


def parse_run(record: dict[str, Any]) -> Run:
    record["rows"] = [parse_row(row) for row in record["rows"]]
    record["figures"] = [Figure(**figure) for figure in record["figures"]]
    return Run(**record)


def load(path: Path) -> Results:
    record = json.loads(path.read_text())
    record["runs"] = [parse_run(run) for run in record["runs"]]
    return Results(**record)


def save(results: Results, path: Path) -> None:
    """Gives each row a line, so that two files can be compared."""
    text = json.dumps(asdict(results))
    for start in ('{"program"', '"device":', '"tests":', '"compile_seconds":', '"runs":'):
        text = text.replace(start, "\n" + start)
    text = text.replace('"rows": [{', '"rows": [\n {').replace(']}, {"name"', ']},\n {"name"')
    path.write_text(text.replace(" \n", "\n") + "\n")
