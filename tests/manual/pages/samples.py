"""Checks that each sample is drawn from a file that a test builds and runs.

usage: samples.py FILE...

Spaces and comments do not count. A sample with a main program is the whole file. Any other may pass over lines of the
file wherever it has a blank line, or one with only a comment.
"""
import re
import sys
from pathlib import Path

from blocks import KNOWN, SAMPLES, SOURCE, Block, blocks, verdict

COMMENTS = {"c": r"/\*.*?\*/|//[^\n]*", "cpp": r"/\*.*?\*/|//[^\n]*", "fortran": r"![^\n]*", "cmake": r"#[^\n]*",
            "make": r"#[^\n]*"}


def bare_lines(text: str, language: str) -> list[str]:
    text = re.sub(rf'("[^"\n]*")|{COMMENTS[language]}', lambda found: found[1] or "", text, flags=re.S)
    return ["".join(line.split()) for line in text.splitlines()]


def is_drawn_from(block: Block, file: Path) -> bool:
    shown = bare_lines(block.text, block.language)
    source = "\n" + "".join(f"{line}\n" for line in bare_lines(file.read_text(), block.language) if line)
    if re.search(r"^(int main\(|program )", block.text, re.M) and re.search(r"^(#include|program )", block.text, re.M):
        return "".join(shown) == source.replace("\n", "")
    # A part starts and ends with a line of the file, and may be broken into lines differently.
    at = 0
    for part in "".join(line or " " for line in shown).split():
        found = re.compile("\n" + "\n?".join(map(re.escape, part)) + "(?=\n)").search(source, at)
        if not found:
            return False
        at = found.end()
    return at > 0


def main() -> int:
    files = [SOURCE / name for name in sys.argv[1:]]
    problems = []
    for block in blocks():
        if block.language not in KNOWN:
            problems.append(f"{block}: no test reads a block of '{block.language}'")
        elif block.language in SAMPLES and not any(is_drawn_from(block, file) for file in files
                                                   if file.suffix in SAMPLES[block.language]):
            problems.append(f"{block}: this sample is in no file that tests/manual/pages/pages.cmake lists")
    return verdict(problems, [])


if __name__ == "__main__":
    sys.exit(main())
