"""Runs report.py and publish.py as a user would, on a build whose benchmarks print fixed figures."""

from __future__ import annotations

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SCRIPTS = Path(__file__).resolve().parents[2] / "benchmarks" / "report"
DEVICE = {"kind": "device", "name": "CPU", "compute_units": 2, "bytes_per_second": 1e11, "operations_per_second": 1e11,
          "launch_seconds": 1e-6, "round_trip_seconds": 2e-6}
CORE = ["triad", "dot, full size", "dot of 2^20 to host", "dot of 1024 to host", "scan", "launch of 32 items",
        "7-point stencil", "fill with uniform doubles"]

CTEST_FILE = """
add_test(good true)
add_test(bad false)
add_test(absent no-such-program)
add_test(needless sh -c "exit 77")
set_tests_properties(needless PROPERTIES SKIP_RETURN_CODE 77)
"""


def row(name: str, over_kokkos: float, target: float = 0) -> dict[str, Any]:
    peers = [{"name": "Kokkos", "seconds": 1e-3 / over_kokkos, "target": target}]
    return {"kind": "row", "name": name, "seconds": 1e-3, "bytes": 8e7, "limit_seconds": 8e-4, "limited_by": "memory",
            "peers": peers}


# Eight ratios of 1 and two of 1/32 have a geometric mean of 1/2.
PROGRAMS = {
    "applications": [row("plasma", 1.25, 1.05), row("not a whole application", 1)],
    "babelstream": [row(f"{kernel} 2^{size}", 1.032 if (kernel, size) == ("mul", 10) else 0.9, 1.03)
                    for kernel in ("copy", "mul", "add", "triad", "dot") for size in (10, 24)],
    "broken": [row("before the fault", 1)],
    "core": [row(name, 1) for name in CORE],
    "growth": [row("before the nan", 1)],
    "pools": [row("64 normals, Philox in kernel", 1 / 32), row("2 uniforms, Philox in kernel", 1 / 32)],
}
ENDINGS = {"broken": "echo out of memory >&2; exit 3", "growth": """echo '{"value": -nan}' >>"$BENCH_JSON\""""}


def make_build(build: Path) -> None:
    (build / "benchmarks").mkdir()
    (build / "CTestTestfile.cmake").write_text(CTEST_FILE)
    for name, rows in PROGRAMS.items():
        lines = "\n".join(json.dumps(record) for record in [DEVICE, *rows])
        ending = ENDINGS.get(name, "")
        (build / name).write_text(f"#!/bin/sh\ncat >>\"$BENCH_JSON\" <<'END'\n{lines}\nEND\n{ending}\n")
        (build / name).chmod(0o755)
    manifest = {"backend": "openmp", "teff": "0.1.0", "compiler": "cc", "kokkos": "5", "ctest": shutil.which("ctest"),
                "programs": {name: {"path": str(build / name), "ranks": []} for name in PROGRAMS},
                "cmake": "false", "compilations": {"Teff": {"target": "compile_teff", "object": ""}}}
    (build / "benchmarks" / "manifest.json").write_text(json.dumps(manifest))


def run(script: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-B", SCRIPTS / script, *arguments], capture_output=True, text=True,
                          env={**os.environ, "OMP_NUM_THREADS": "2,1"}, check=False)


class Report(unittest.TestCase):
    build: Path
    status: int
    text: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.build = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.build)
        make_build(cls.build)
        cls.status = run("report.py", cls.build, "--tests").returncode
        cls.text = (cls.build / "report" / "report.md").read_text()

    def test_failures_are_reported_and_the_rest_still_runs(self) -> None:
        self.assertEqual(self.status, 1)
        self.assertIn("1 passed, 1 skipped, 2 failed. Skipped: needless.", self.text)
        self.assertIn("The test `absent` failed.", self.text)
        self.assertIn("`broken` ended with status 3: out of memory", self.text)
        self.assertIn('`growth` ended with a line that is not JSON: {"value": -nan}', self.text)
        self.assertIn("`compile` ended with status 1: building compile_teff failed", self.text)
        self.assertIn("| before the nan |", self.text)
        self.assertIn("| before the fault | 1000 | 80% of memory | 1.00 |", self.text)

    def test_the_mean_the_misses_and_the_plots(self) -> None:
        self.assertIn("| 2 CPU threads | Kokkos | 10 | 1.00 | 0.50 | 1.00 (triad) |", self.text)
        self.assertIn("|---|---|---|\n| plasma | 1000 | **1.25** |\n\n## Ten kernels", self.text)
        self.assertIn("| 2 CPU threads | babelstream | 10 | 0.90 | 0.91 | 1.03 (mul 2^10) |", self.text)
        self.assertIn("| mul | 80.0 | 80% of memory | 0.90 at 2^24 | **1.032** at 2^10 | 1 of 2 |", self.text)
        self.assertIn("| 2 CPU threads | babelstream | mul 2^10 | Kokkos | **1.032** | 1.03 |", self.text)
        self.assertIn("## babelstream 1 thread", self.text)
        self.assertNotIn("| 1 thread | babelstream |", self.text)
        self.assertIn("1.25", (self.build / "report" / "applications.svg").read_text())

    def test_an_unknown_benchmark_is_named(self) -> None:
        self.assertIn("there is no benchmark 'cor'", run("report.py", self.build, "--only", "cor").stderr)

    def test_publishing_rewrites_only_the_marked_tables(self) -> None:
        page = self.build / "tree" / "docs" / "page.md"
        page.parent.mkdir(parents=True)
        page.write_text("Before.\n<!-- table: applications -->\nstale\n<!-- end -->\nAfter.\n")
        arguments: list[str | Path] = [self.build / "report" / "results.json", "--root", self.build / "tree"]
        self.assertEqual(run("publish.py", *arguments).returncode, 0)
        fresh = page.read_text()
        self.assertRegex(fresh, r"(?s)^Before.\n<!-- table: applications -->\n\n\| work .*1.25\*\* \|\n\n.*\nAfter.\n$")

        self.assertEqual(run("publish.py", *arguments, "--check").returncode, 0)
        page.write_text(fresh.replace("1.25", "1.24"))
        self.assertIn("docs/page.md differs", run("publish.py", *arguments, "--check").stdout)

    def test_a_benchmark_has_the_machines_side_by_side(self) -> None:
        tree = self.build / "two machines"
        tree.mkdir()
        on_cpu = self.build / "report" / "results.json"
        on_gpu = json.loads(on_cpu.read_text())
        on_gpu["setup"]["backend"], on_gpu["device"]["name"] = "cuda", "GPU"
        plasma = on_gpu["runs"][0]["rows"].pop(0)
        plasma["peers"].append({"name": "CUDA", "seconds": 2e-3, "target": 0})
        on_gpu["runs"] = [{**on_gpu["runs"][0], "program": "broken", "rows": [plasma]}]
        (tree / "gpu.json").write_text(json.dumps(on_gpu))
        (tree / "README.md").write_text("<!-- table: broken -->\n<!-- end -->\n<!-- table: cor -->\n<!-- end -->\n")
        warnings = run("publish.py", on_cpu, tree / "gpu.json", "--root", tree).stderr
        self.assertIn("| plasma | 1000 | Kokkos: **1.25** (1.05); CUDA: 0.50 | 80% of memory |  |  |  |\n"
                      "| before the fault |  |  |  | 1000 | 1.00 | 80% of memory |\n", (tree / "README.md").read_text())
        self.assertIn("there are no results for the table 'cor'", warnings)
        self.assertIn("no page has a table of 'core'", warnings)
        self.assertIn("broken on 2 CPU threads ended with status 3", warnings)

    def test_rows_that_are_alike_share_a_line_unless_they_miss(self) -> None:
        tree = self.build / "alike"
        tree.mkdir()
        results = json.loads((self.build / "report" / "results.json").read_text())
        rows = [row("sort u32", 0.5, 1), row("sort f32", 1.5, 1), row("sort f64", 0.25, 1), row("sort i64", 0.75, 1)]
        for each in rows:
            del each["kind"]
        results["runs"] = [{**results["runs"][0], "program": "sort", "rows": rows}]
        (tree / "sort.json").write_text(json.dumps(results))
        (tree / "README.md").write_text("<!-- table: sort -->\n<!-- end -->\n")
        run("publish.py", tree / "sort.json", "--root", tree)
        self.assertIn("| sort of 32- or 64-bit keys | 1000 | 0.25 to 0.75 (1) | 80% of memory |\n"
                      "| sort f32 | 1000 | **1.50** (1) | 80% of memory |\n\n", (tree / "README.md").read_text())

    def test_the_manual_shows_the_published_results(self) -> None:
        checked = run("publish.py", "--check")
        self.assertEqual(checked.returncode, 0, checked.stdout + checked.stderr)


if __name__ == "__main__":
    if not importlib.util.find_spec("matplotlib"):
        sys.exit(77)
    unittest.main()
