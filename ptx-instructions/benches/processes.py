#!/usr/bin/env python3
"""CPU time and peak memory of whole processes: `ptx-tool check`, and builds with cargo.

    processes.py check PTX_TOOL PTXAS ARCH LARGE_FILE SMALL_FILE
    processes.py build
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
DOWNSTREAM = PACKAGE.parent / "examples" / "custom_instruction.rs"


@dataclass
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int


def run(command: list[str], folder: Path | None = None, **variables: str) -> Cost:
    """What a command and its children cost. The peak is that of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=os.environ | variables, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    wall_seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, usage.ru_maxrss * 1024)


def in_turns(first: list[str], second: list[str], rounds: int) -> tuple[list[Cost], list[Cost]]:
    """Alternates, so that a change in the machine's load meets both commands."""
    pairs = [(run(first), run(second)) for _ in range(rounds)]
    return [cost for cost, _ in pairs], [cost for _, cost in pairs]


def report(what: str, ours: float, other: str, theirs: float, unit: str) -> None:
    print(f"{what}: {ours:.2f} {unit}; {other}: {theirs:.2f} {unit}; ratio {ours / theirs:.3f}")


def measure_check(tool: str, ptxas: str, arch: str, large: str, small: str) -> None:
    ours, theirs = (
        statistics.median(cost.cpu_seconds * 1e3 for cost in costs)
        for costs in in_turns([tool, "check", large], [ptxas, f"-arch={arch}", large], 31)
    )
    report("check, large file", ours, "ptxas", theirs, "ms of CPU")
    ours, theirs = (
        statistics.median(cost.wall_seconds * 1e3 for cost in costs)
        for costs in in_turns([tool, "check", small], [tool, "--version"], 501)
    )
    report("check, small file", ours, "--version", theirs, "ms")


def clean_build(folder: Path, dependency: str) -> Cost:
    """Builds an empty program with one dependency, under cargo's default debug profile."""
    (folder / "src").mkdir(parents=True)
    (folder / "src" / "main.rs").write_text("fn main() {}\n")
    (folder / "Cargo.toml").write_text(
        f'[package]\nname = "user"\nedition = "2024"\n[dependencies]\n{dependency}\n'
    )
    run(["cargo", "fetch", "--quiet"], folder)
    return build(folder)


def build(folder: Path) -> Cost:
    # Cargo never builds a published dependency incrementally, but would one that it has by path.
    target = str(folder / "target")
    return run(["cargo", "build", "--quiet"], folder, CARGO_INCREMENTAL="0", CARGO_TARGET_DIR=target)


def measure_builds() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        user = Path(scratch) / "ours"
        ours = clean_build(user, f"ptx-instructions.path = {json.dumps(str(PACKAGE))}")
        peer = clean_build(Path(scratch) / "peer", 'ptx-syntax = "=0.5.0"')
        report("clean build", ours.cpu_seconds, "ptx-syntax", peer.cpu_seconds, "s of CPU")
        report("its peak", ours.peak_bytes / 1e9, "ptx-syntax", peer.peak_bytes / 1e9, "GB")
        (user / "src" / "main.rs").write_bytes(DOWNSTREAM.read_bytes())
        report(DOWNSTREAM.name, build(user).cpu_seconds, "clean build", ours.cpu_seconds, "s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    check = commands.add_parser("check", help="`ptx-tool check` beside ptxas and `--version`")
    for name in ["tool", "ptxas", "arch", "large", "small"]:
        check.add_argument(name)
    commands.add_parser("build", help="clean debug builds, and a crate with its own set")
    given = parser.parse_args()
    if given.command == "check":
        measure_check(given.tool, given.ptxas, given.arch, given.large, given.small)
    else:
        measure_builds()


if __name__ == "__main__":
    main()
