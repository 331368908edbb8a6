"""Running a build's tests, benchmarks and timed compilations."""

from __future__ import annotations

import datetime
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from results import Figure, Results, Run, parse_row

LIMITS = ["bytes_per_second", "operations_per_second", "launch_seconds", "round_trip_seconds"]
BOUND = {"OMP_PROC_BIND": "spread"}

# These run on 1, 2, 4, ... threads too, with the words that select their rows.
THREAD_SWEEPS: dict[str, list[str]] = {"babelstream": ["2^24"], "core": []}
JUDGED_SWEEPS = {("core", 2)}  # the other targets are for the whole machine alone

# All of this one's rows would take many minutes. Philox's are those with a peer.
USUAL_ROWS = {"generators_cpu": ["philox4x32_10/"]}

# A row's time, beside the usual: more for the headline figures, and less where there are many steady rows.
WEIGHTS = {"core": 2, "pools": 2, "casts": 0.3, "math": 0.3, "engines": 0.5, "generators": 0.5}
SWEEP_WEIGHT = 0.5


def processor_name() -> str:
    found = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else platform.machine()


def thread_count() -> int:
    """OMP_NUM_THREADS may be empty, or list a count for each level of nesting."""
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(outermost) if outermost.isdigit() else len(os.sched_getaffinity(0))


def read_records(lines: Iterable[str]) -> tuple[list[dict[str, Any]], list[str]]:
    """Also gives the lines that are not JSON, such as one with a figure that printf wrote as nan."""
    records, unreadable = [], []
    for line in lines:
        try:
            records.append(json.loads(line))
        except json.JSONDecodeError:
            unreadable.append(line.strip())
    return records, unreadable


class Build:
    """A configured build tree, and what has been measured in it."""

    def __init__(self, folder: Path, row_seconds: float) -> None:
        self.folder = folder
        self.row_seconds = row_seconds
        self.manifest: dict[str, Any] = json.loads((folder / "benchmarks" / "manifest.json").read_text())
        self.threads = thread_count()
        setup = {key: self.manifest[key] for key in ("backend", "teff", "compiler", "kokkos")}
        self.results = Results({**setup, "host": processor_name(), "date": datetime.date.today().isoformat()})

    def run_tests(self) -> None:
        outcomes: dict[str, list[str]] = {"passed": [], "skipped": [], "failed": []}
        with tempfile.NamedTemporaryFile(suffix=".xml") as junit:
            command = [self.manifest["ctest"], "--test-dir", self.folder, "--output-on-failure", "--label-exclude",
                       "exhaustive", "--parallel", str(self.threads), "--output-junit", junit.name]
            subprocess.run(command, env={**os.environ, "OMP_WAIT_POLICY": "passive"}, check=False)
            for case in ElementTree.parse(junit.name).iter("testcase"):
                # CTest also counts a test whose program is missing as one that did not run.
                skipped = any(note.attrib["message"].startswith("SKIP_") for note in case.iter("skipped"))
                outcome = "passed" if case.attrib["status"] == "run" else "skipped" if skipped else "failed"
                outcomes[outcome].append(case.attrib["name"])
        self.results.tests = outcomes

    def run_benchmark(self, name: str, words: list[str]) -> None:
        path, ranks = self.manifest["programs"][name]["path"], self.manifest["programs"][name]["ranks"]
        if ranks:
            self._run_under_mpi(name, path, ranks, words)
            return
        self._run(Run(name, "", self.threads), [path, *(words or USUAL_ROWS.get(name, []))], BOUND)
        threads = 1
        while self.results.on_cpu and name in THREAD_SWEEPS and threads < self.threads:
            run = Run(name, f"{threads} thread{'s' if threads > 1 else ''}", threads)
            self._run(run, [path, *(words or THREAD_SWEEPS[name])], BOUND)
            if (name, threads) not in JUDGED_SWEEPS:
                run.drop_targets()
            threads *= 2

    def _run_under_mpi(self, name: str, path: str, wanted: list[int], words: list[str]) -> None:
        """Each rank has one thread and a core of its own. Ranks that share a GPU take turns, so two are enough."""
        most = min(int(self.manifest["cores"]), self.threads if self.results.on_cpu else 2)
        counts = [str(ranks) for ranks in wanted if ranks <= most]
        if path.endswith(".py"):
            self._run(Run(name, "", 1), [sys.executable, path, str(self.folder), "--ranks", *counts], {})
            return
        for ranks in counts:
            self._run(Run(name, f"{ranks} ranks", 1), [*self.manifest["mpiexec"], ranks, path, *words], {})

    def _environment(self, run: Run) -> dict[str, str]:
        seconds = self.row_seconds * (SWEEP_WEIGHT if run.variant else WEIGHTS.get(run.program, 1))
        environment = {**os.environ, "OMP_NUM_THREADS": str(run.threads), "BENCH_SECONDS": str(seconds)}
        if self.results.device:
            environment["BENCH_LIMITS"] = " ".join(str(self.results.device[limit]) for limit in LIMITS)
        return environment

    def _run(self, run: Run, command: list[str], defaults: dict[str, str]) -> None:
        print(f"\n== {run.program} {run.variant}", flush=True)
        start = time.monotonic()
        with tempfile.NamedTemporaryFile("r") as lines:
            environment = {**defaults, **self._environment(run), "BENCH_JSON": lines.name}
            done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
            records, unreadable = read_records(lines)
        print(f"{done.stdout}{done.stderr}({time.monotonic() - start:.1f} s)", flush=True)
        if done.returncode:
            run.failure = f"status {done.returncode}: {' '.join(done.stderr.split())[:300]}"
        elif unreadable:
            run.failure = f"a line that is not JSON: {unreadable[0][:300]}"
        if not records:
            run.text = done.stdout.strip()
        for record in records:
            kind = record.pop("kind")
            if kind == "row":
                run.rows.append(parse_row(record))
            elif kind == "figure":
                run.figures.append(Figure(**record))
            elif not self.results.device and not run.variant:
                self.results.device = record
        self.results.runs.append(run)

    def _seconds_to_build(self, target: str) -> float:
        start = time.monotonic()
        subprocess.run([self.manifest["cmake"], "--build", self.folder, "--target", target], check=True,
                       stdout=subprocess.DEVNULL)
        return time.monotonic() - start

    def time_compilations(self) -> None:
        try:
            self._time_compilations()
        except subprocess.CalledProcessError as error:
            failure = f"status {error.returncode}: building {error.cmd[-1]} failed"
            self.results.runs.append(Run("compile", "", 1, failure))

    def _time_compilations(self) -> None:
        """A build with nothing to do gives the build tool's own time, which is taken off."""
        if self.manifest["compilations"]:
            self._seconds_to_build("compile_teff")  # CMake may have to run again first
        for name, compilation in self.manifest["compilations"].items():
            Path(compilation["object"]).unlink(missing_ok=True)
            seconds = self._seconds_to_build(compilation["target"]) - self._seconds_to_build(compilation["target"])
            self.results.compile_seconds[name] = round(seconds, 3)
            print(f"{name} compiles a program with two kernels in {seconds:.2f} s", flush=True)
