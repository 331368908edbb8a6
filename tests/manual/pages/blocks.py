"""Reads the fenced blocks of the manual and the README."""
import re
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
SKIPPED = 77

# A block in any other language would escape every test.
SAMPLES = {"c": (".c", ".h"), "cpp": (".cpp",), "fortran": (".f90",), "cmake": (".txt",), "make": ("",)}
OUTPUTS = ("", "text")
KNOWN = {*SAMPLES, *OUTPUTS, "console", "sh"}
FENCED = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?[ >]*(```+|~~~+)(.*?)\n(.*?)^[ >]*\2$", re.M | re.S)


@dataclass
class Block:
    page: str
    line: int
    language: str
    text: str
    mark: str  # what a comment on the line before says

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"


def pages() -> dict[str, str]:
    files = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
    return {str(file.relative_to(SOURCE)): file.read_text(encoding="utf-8") for file in files}


def blocks() -> list[Block]:
    return [Block(page, text.count("\n", 0, found.start(2)) + 1, found[3].strip(), found[4], found[1] or "")
            for page, text in pages().items() for found in FENCED.finditer(text)]


def verdict(problems: list[str], skipped: list[str]) -> int:
    for line in [*(f"not run here: {why}" for why in skipped), *problems]:
        print(line)
    return 1 if problems else SKIPPED if skipped else 0
