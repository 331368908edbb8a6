"""Checks that the Makefile's rules show their progress and their result, and every error in full."""
import os
import pty
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
MESSAGE = "the first line\n\n-- a middle line\nthe last line\n"


class WithMake(unittest.TestCase):
    generator = "Unix Makefiles"

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "tools").mkdir()
        for name in ("Makefile", "CMakePresets.json", "tools/progress"):
            shutil.copy(SOURCE / name, self.folder / name)
        shutil.copy(HERE / "project/CMakeLists.txt", self.folder)
        (self.folder / "tools/install-packages").write_text("#!/bin/sh\n")
        (self.folder / "tools/install-packages").chmod(0o755)
        self.environment = {"PATH": os.environ["PATH"], "CMAKE_GENERATOR": self.generator}

    def make(self, *arguments: str, fails: bool = False) -> str:
        done = subprocess.run(["make", *arguments], cwd=self.folder, env=self.environment, text=True, check=False,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode != 0, fails, done.stdout)
        return done.stdout

    def test_each_rule_shows_progress_and_its_result(self) -> None:
        self.assertRegex(self.make("run"),
                         r"\AConfiguring build/openmp\nBuilding\n(Building: \d+%\n){0,3}Building: 100%\nthe result\n\Z")
        for arguments, result in (
                (["test"], r"Testing: 100%\n100% tests passed, 0 tests failed out of 2\n(.*\n)+.*needs_a_gpu .Skipped"),
                (["test-all"], "0 tests failed out of 3"),
                (["install", f"PREFIX={self.folder}/a b"], r"Installing\nInstalled Teff for openmp in .*/a b\n\Z"),
                (["benchmark", "PYTHON=echo"], r"report.py build/openmp\n\Z")):
            output = self.make(*arguments)
            self.assertRegex(output, result)
            self.assertNotRegex(output, "routine|directory")
        self.assertTrue((self.folder / "a b/share/CMakeLists.txt").exists())

    def test_errors_are_whole_and_stop_the_rule(self) -> None:
        output = self.make("run", "CMAKE_ARGS=-DFAULT=configure", fails=True)
        self.assertRegex(output, r"the first line\s+the last line")
        self.assertNotIn("Building", output)
        output = self.make("run", "CMAKE_ARGS=-DFAULT=build", fails=True)
        self.assertIn(MESSAGE, output)
        self.assertNotIn("the result", output)
        output = self.make("test", "CMAKE_ARGS=-DFAULT=test", fails=True)
        self.assertIn(MESSAGE, output)
        self.assertIn("faulty (Failed)", output)

    def test_verbose_shows_the_commands(self) -> None:
        self.assertRegex(self.make("run", "VERBOSE=1"), r"(?s)cmake --preset openmp.*-- routine.*touch step_7")

    def test_a_terminal_gets_one_line_of_progress(self) -> None:
        screen, terminal = pty.openpty()
        subprocess.run(["make", "run"], cwd=self.folder, env=self.environment, stdout=terminal, check=True)
        shown = b""
        while not shown.endswith(b"the result\r\n"):
            shown += os.read(screen, 4096)
        os.close(screen)
        os.close(terminal)
        self.assertIn(b"\r\x1b[KBuilding: 100%", shown)
        self.assertEqual(shown.count(b"\n"), 1)


@unittest.skipUnless(shutil.which("ninja"), "ninja was not found")
class WithNinja(WithMake):
    generator = "Ninja"


if __name__ == "__main__":
    if not shutil.which("make"):
        print("make was not found")
        sys.exit(77)
    unittest.main()
