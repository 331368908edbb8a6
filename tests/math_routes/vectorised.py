"""Runs the gcc command in the arguments on vectorised.c, and fails unless every loop there is vectorised."""
import subprocess
import sys
from pathlib import Path

source = Path(__file__).with_name("vectorised.c")
report = subprocess.run([*sys.argv[1:], "-fopt-info-vec-optimized", "-S", "-o", "/dev/null", str(source)],
                        check=True, stderr=subprocess.PIPE, text=True).stderr.splitlines()
loops = {number: line for number, line in enumerate(source.read_text().splitlines(), 1) if line.startswith("LOOP(")}
assert loops
missed = [line for number, line in loops.items()
          if not any(f"{source.name}:{number}:" in remark and "loop vectorized" in remark for remark in report)]
sys.exit("\n".join(["Not vectorised:", *missed]) if missed else 0)
