"""Reads the AMD kernels out of an object file or a program."""
from __future__ import annotations

import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

BUNDLE = b"__CLANG_OFFLOAD_BUNDLE__"


@dataclass
class Instruction:
    operation: str
    operands: str
    successors: list[int] = field(default_factory=list)  # by their places in the function


@dataclass
class Function:
    architecture: str
    name: str
    code: list[Instruction]
    facts: dict[str, int]  # a kernel's metadata; empty for a function that kernels call
    modes: int  # a kernel's COMPUTE_PGM_RSRC1

    def count(self, pattern: str) -> int:
        return sum(1 for each in self.code if re.match(pattern, each.operation))


def code_objects(file: Path) -> Iterator[tuple[str, bytes]]:
    data = file.read_bytes()
    for match in re.finditer(BUNDLE, data):
        at = match.end() + 8
        for _ in range(*struct.unpack_from("<Q", data, match.end())):
            offset, size, length = struct.unpack_from("<3Q", data, at)
            target = data[at + 24:at + 24 + length].decode()
            at += 24 + length
            if "--gfx" in target:
                yield target.split("--")[1].split(":")[0], data[match.start() + offset:][:size]


def descriptors(elf: bytes) -> dict[str, bytes]:
    """The 64 bytes from which the GPU starts each kernel."""
    start, count = struct.unpack_from("<Q12xH", elf, 0x28)[0], struct.unpack_from("<H", elf, 0x3C)[0]
    sections = [struct.unpack_from("<4xI8x3QI", elf, start + 64 * n) for n in range(count)]
    _, _, symbols, size, strings = next(section for section in sections if section[0] == 11)  # SHT_DYNSYM
    found = {}
    for name_at, section, address in struct.iter_unpack("<I2xHQ8x", elf[symbols:symbols + size]):
        name_at += sections[strings][2]
        name = elf[name_at:elf.index(0, name_at)].decode()
        if name.endswith(".kd"):
            at = address - sections[section][1] + sections[section][2]
            found[name[:-3]] = elf[at:at + 64]
    return found


def metadata(notes: str) -> dict[str, dict[str, int]]:
    found = {}
    for kernel in re.split(r"(?m)^  - ", notes):
        name = re.search(r"(?m)^    \.name: +(\S+)", kernel)
        if name:
            found[name[1]] = {key: int(value) for key, value in re.findall(r"(?m)^    \.(\w+): +(\d+)$", kernel)}
    return found


def parse(listing: str) -> list[Instruction]:
    lines = re.findall(r"(?m)^\t(\w+) *(.*?) *// ([0-9A-F]+): ([0-9A-F]{8})", listing)
    places = {int(address, 16): n for n, (_, _, address, _) in enumerate(lines)}
    code = []
    for n, (operation, operands, address, word) in enumerate(lines):
        goes_on = operation not in ("s_endpgm", "s_branch", "s_setpc_b64") and n + 1 < len(lines)
        code.append(Instruction(operation, operands, [n + 1] * goes_on))
        if re.match("s_c?branch", operation):
            words = int.from_bytes(bytes.fromhex(word[4:]), "big", signed=True)
            code[-1].successors.append(places[int(address, 16) + 4 + 4 * words])
    return code


def functions(file: Path, tools: Path) -> Iterator[Function]:
    for architecture, elf in code_objects(file):
        with tempfile.NamedTemporaryFile() as copy:
            copy.write(elf)
            copy.flush()
            facts = metadata(subprocess.check_output([tools / "llvm-readelf", "--notes", copy.name], text=True))
            listing = subprocess.check_output([tools / "llvm-objdump", "-d", copy.name], text=True)
        starts = descriptors(elf)
        _, *parts = re.split(r"(?m)^[0-9a-f]+ <(.+)>:$", listing)
        for name, text in zip(parts[::2], parts[1::2]):
            modes = struct.unpack_from("<I", starts[name], 48)[0] if name in starts else 0
            yield Function(architecture, name, parse(text), facts[name] if name in starts else {}, modes)
