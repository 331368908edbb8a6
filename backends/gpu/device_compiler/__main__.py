"""Teff's device compiler. It stands before a C compiler's command, and gives the program GPU code for its kernels."""
from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

from adopt import adopt
from link import link
from tools import Refusal, Tools
from unit import compile_unit

STEPS = {"compile": compile_unit, "adopt": adopt, "link": link}


def read_settings(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@", usage="%(prog)s ... -- COMMAND...")
    parser.add_argument("step", choices=STEPS)
    parser.add_argument("--clang", required=True)
    parser.add_argument("--vendor", help="a backend's folder, or the name of one that lies beside gpu/")
    parser.add_argument("--gpu-compiler")
    parser.add_argument("--flag", action="append", default=[], help="what a file needs to include Teff's headers")
    parser.add_argument("--gpu-flag", action="append", default=[], help="for the GPU compiler, with the architectures")
    return parser.parse_args(words)


def main(words: list[str]) -> int:
    end = words.index("--") if "--" in words else len(words)
    settings, kept = read_settings(words[:end]), os.environ.get("TEFF_KEEP_DEVICE_FILES")
    try:
        with tempfile.TemporaryDirectory(prefix="teff-") as folder:
            if kept:
                Path(kept).mkdir(parents=True, exist_ok=True)
            tools = Tools(settings, Path(kept if kept and settings.step == "link" else folder).resolve())
            return STEPS[settings.step](tools, words[end + 1:])
    except Refusal as refusal:
        print(f"teff: error: {refusal}", file=sys.stderr)
        return 1


sys.exit(main(sys.argv[1:]))
