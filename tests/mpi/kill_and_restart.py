#!/usr/bin/env python3
"""Kills the neutron transport at seeded moments and restarts it each time on another number of ranks, with the next of
the given builds. It must end with the hash of a run that was left alone."""

import argparse
import os
import random
import re
import signal
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OPTIONS = ["--neutrons", "3000", "--skip", "0"]
GENERATIONS_AT = 32  # in the checkpoint


def generations_in(checkpoint: Path) -> int:
    return struct.unpack_from("q", checkpoint.read_bytes(), GENERATIONS_AT)[0] if checkpoint.exists() else 0


def members(session: int) -> list[int]:
    """The live processes of a session that this script started."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _parent, _group, its_session = stat.read_text().rpartition(")")[2].split()[:4]
        except (OSError, ValueError):
            continue
        if int(its_session) == session and state != "Z":
            found.append(int(stat.parent.name))
    return found


def kill(job: subprocess.Popen[bytes]) -> None:
    """The ranks go first, and without warning. A launcher would pass on a signal that they could catch."""
    while processes := members(job.pid):
        for process in sorted(processes, key=lambda process: process == job.pid):
            try:
                os.kill(process, signal.SIGKILL)
            except ProcessLookupError:
                pass
        time.sleep(0.01)
    job.wait()


def interrupt(command: list[str], checkpoint: Path, delay: float) -> None:
    """Kills the run `delay` seconds after it has been seen to save. Every look at the file must find it whole."""
    before = generations_in(checkpoint)
    job = subprocess.Popen(command, start_new_session=True, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while (now := generations_in(checkpoint)) == before:
            if job.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{' '.join(command)} saved nothing")
            time.sleep(0.002)
        if now < before:
            sys.exit(f"it went back from generation {before} to {now}")
        time.sleep(delay)
    finally:
        kill(job)


def finish(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", help="builds of neutron_transport, for any backends")
    parser.add_argument("--mpiexec", default="mpiexec")
    parser.add_argument("--kills", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    moments = random.Random(arguments.seed)

    def launch(leg: int, generations: int) -> list[str]:
        ranks = [4, 3, 1, 2, 3][leg % 5]
        program = arguments.programs[leg % len(arguments.programs)]
        return [arguments.mpiexec, "-n", str(ranks), program, *OPTIONS, "--generations", str(generations)]

    with tempfile.TemporaryDirectory() as folder:
        # What the killed processes leave behind goes with the folder.
        os.environ |= {"TMPDIR": folder, "OMPI_MCA_btl_vader_backing_directory": folder}
        checkpoint = Path(folder, "run")
        saving = ["--checkpoint", str(checkpoint), "--every", "1"]
        for leg in range(arguments.kills):
            command = launch(leg, 10**9) + saving
            interrupt(command, checkpoint, moments.uniform(0, 0.04))
            moment = "while writing" if Path(folder, "run.new").exists() else "between writes"
            print(f"killed {command[2]} x {command[3]} after generation {generations_in(checkpoint)}, {moment}")
        done = generations_in(checkpoint)
        restarted = finish(launch(arguments.kills, done + 5) + saving)
        undisturbed = finish([arguments.programs[0], *OPTIONS, "--generations", str(done + 5)])

    print(restarted, undisturbed, sep="\n")
    if not re.search(rf"resumed after +{done} ", restarted):
        sys.exit("the last run did not resume")
    if re.findall(r"hash.*", restarted)[0] != re.findall(r"hash.*", undisturbed)[0]:
        sys.exit("the hashes differ")


if __name__ == "__main__":
    main()
