#!/usr/bin/env python3
"""Costs of whole processes: `ptx-tool` beside its peers, builds, and parsing beside a commit.

processes.py commands PTX_TOOL EARLIER_TOOL SMALL_FILE LARGE_FILE...
processes.py check PTX_TOOL PTXAS ARCH LARGE_FILE SMALL_FILE
processes.py library PTX_TOOL CUOBJDUMP LIBRARY
processes.py asm PTX_TOOL FOLDER
processes.py build [--peer] [REVISION]
processes.py parse REVISION FILE
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
DOWNSTREAM = PACKAGE.parent / "examples" / "custom_instruction.rs"
SIDE_BY_SIDE = PACKAGE / "benches" / "common" / "side_by_side.rs"


@dataclass
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int


def run(
    command: list[str], folder: Path | None = None, worst_status: int = 0, **variables: str
) -> Cost:
    """What a command and its children cost. The peak is that of the largest process."""
    # Not /dev/null: GNU grep notices that, and stops at the first match.
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if not 0 <= process.returncode <= worst_status:
            output.seek(0)
            sys.stderr.buffer.write(output.read())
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
    ours, theirs = map(median_ms, in_turns([tool, "check", small], [tool, "--version"], 501))
    report("check, small file", ours, "--version", theirs, "ms")


def median_ms(costs: list[Cost]) -> float:
    return statistics.median(cost.wall_seconds * 1e3 for cost in costs)


def commands_on(file: str, stored: str) -> dict[str, list[str]]:
    """The arguments of each command that reads a whole module. `stored` is the file's JSON."""
    target = re.search(r"^\s*\.target\s+(\w+)", Path(file).read_text(errors="replace"), re.M)
    if target is None:
        sys.exit(f"{file} has no `.target`")
    return {
        "check": ["check", file],
        "print": ["print", file],
        "check --arch": ["check", "--arch", target[1], file],
        "json": ["json", file],
        "link": ["link", file],
        "retarget": ["retarget", "--version", "lowest", file],
        "info": ["info", file],
        "normalize": ["print", "--normalize", file],
        "cfg": ["cfg", file],
        "from JSON": ["print", "--from-json", stored],
    }


def measure_commands(tool: str, earlier: str, small: str, large: list[str]) -> None:
    for file, rounds in [*((file, 21) for file in large), (small, 101)]:
        size = os.path.getsize(file)
        print(f"{file}, {size} bytes\n{'':14}{'ms':>8}{'MB/s':>8}{'earlier':>9}{'times':>7}")
        gains = []
        with tempfile.NamedTemporaryFile() as stored:
            subprocess.run([earlier, "json", file], stdout=stored, check=True)
            for name, words in commands_on(file, stored.name).items():
                now, before = map(median_ms, in_turns([tool, *words], [earlier, *words], rounds))
                gains.append(before / now)
                print(f"  {name:12}{now:8.2f}{size / now / 1e3:8.0f}{before:9.2f}{gains[-1]:7.2f}")
        print(f"  geometric mean {statistics.geometric_mean(gains):.2f}, least {min(gains):.2f}")


def measure_library(tool: str, cuobjdump: str, library: str) -> None:
    tool, cuobjdump, library = map(os.path.abspath, [tool, cuobjdump, library])
    commands = {
        "cuobjdump": [cuobjdump, "-xptx", "all", library],
        "unpack": [tool, "unpack", "--out-dir", ".", library],
        "check": [tool, "check", library],
    }
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(11):
        for name, command in commands.items():
            with tempfile.TemporaryDirectory() as scratch:
                costs[name].append(run(command, Path(scratch)))
    for name in ["unpack", "check"]:
        report(name, median_ms(costs[name]), "cuobjdump", median_ms(costs["cuobjdump"]), "ms")
        peak = max(cost.peak_bytes for cost in costs[name])
        report("its peak", peak / 1e6, "the library", os.path.getsize(library) / 1e6, "MB")


def measure_asm(tool: str, folder: str) -> None:
    commands = [[tool, "asm", folder], ["grep", "-r", "asm", folder]]
    rounds = [[run(command, worst_status=1) for command in commands] for _ in range(21)]
    ours, grep = (median_ms(list(costs)) for costs in zip(*rounds, strict=True))
    report("asm", ours, "grep -r asm", grep, "ms")


def this_tree(name: str, default_features: bool = True) -> str:
    """The line of a manifest that makes the working tree a dependency called `name`."""
    source = f"path = {json.dumps(str(PACKAGE))}, default-features = {json.dumps(default_features)}"
    return f'{name} = {{ package = "{PACKAGE.name}", {source} }}'


def earlier_commit(name: str, revision: str) -> str:
    """The line of a manifest that makes a commit of this repository a dependency called `name`."""
    source = f"git = {json.dumps(PACKAGE.parent.as_uri())}, rev = {json.dumps(revision)}"
    return f'{name} = {{ package = "{PACKAGE.name}", {source} }}'


def new_program(folder: Path, source: str, *dependencies: str) -> None:
    (folder / "src").mkdir(parents=True)
    (folder / "src" / "main.rs").write_text(source)
    manifest = ["[package]", 'name = "user"', 'edition = "2024"', "[dependencies]", *dependencies]
    (folder / "Cargo.toml").write_text("\n".join(manifest))
    run(["cargo", "fetch", "--quiet"], folder)


def clean_build(folder: Path, dependency: str) -> Cost:
    """Builds an empty program with one dependency, under cargo's default debug profile."""
    new_program(folder, "fn main() {}\n", dependency)
    return build(folder)


def build(folder: Path) -> Cost:
    # Cargo never builds a published dependency incrementally, but would one that it has by path.
    target = str(folder / "target")
    return run(
        ["cargo", "build", "--quiet"], folder, CARGO_INCREMENTAL="0", CARGO_TARGET_DIR=target
    )


def measure_builds(revision: str | None, with_peer: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        user = Path(scratch) / "ours"
        ours = clean_build(user, this_tree(PACKAGE.name))
        light = clean_build(Path(scratch) / "light", this_tree(PACKAGE.name, False))
        report("no features", light.cpu_seconds, "default ones", ours.cpu_seconds, "s of CPU")
        others = {revision: earlier_commit(PACKAGE.name, revision)} if revision else {}
        if with_peer:
            others["ptx-syntax"] = 'ptx-syntax = "=0.5.0"'
        for index, (name, dependency) in enumerate(others.items()):
            other = clean_build(Path(scratch) / str(index), dependency)
            report("default features", ours.cpu_seconds, name, other.cpu_seconds, "s of CPU")
            report("their peak", ours.peak_bytes / 1e9, name, other.peak_bytes / 1e9, "GB")
            report("no features", light.cpu_seconds, name, other.cpu_seconds, "s of CPU")
        (user / "src" / "main.rs").write_bytes(DOWNSTREAM.read_bytes())
        report(
            DOWNSTREAM.name, build(user).cpu_seconds, "clean build", ours.cpu_seconds, "s of CPU"
        )


def measure_parse(revision: str, file: str) -> None:
    """Builds both parsers into one program, under cargo's default release profile."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        dependencies = [this_tree("now"), earlier_commit("before", revision), 'peak_alloc = "0.3"']
        new_program(folder, SIDE_BY_SIDE.read_text(), *dependencies)
        with (folder / "Cargo.toml").open("a") as manifest:
            manifest.write("\n[features]\nheap = []\n")
        target = folder / "target"
        program = [str(target / "release" / "user"), file]
        release = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
        run(release, folder)
        for _ in range(5):
            subprocess.run(program, check=True)
        now, before = (count_instructions([*program, which], folder) for which in ["now", "before"])
        report(revision, before / 1e6, "now", now / 1e6, "million instructions")
        run([*release, "--features=heap"], folder)
        subprocess.run(program, check=True)


def count_instructions(command: list[str], folder: Path) -> int:
    """The instructions that the functions named `parse_and_drop_*` run, under callgrind."""
    counts = folder / "callgrind.out"
    options = ["-q", "--tool=callgrind", "--toggle-collect=*parse_and_drop_*"]
    run(["valgrind", *options, f"--callgrind-out-file={counts}", *command])
    return int(counts.read_text().rpartition("totals:")[2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    every = commands.add_parser("commands", help="ten commands beside those of an earlier build")
    for name in ["tool", "earlier", "small"]:
        every.add_argument(name)
    every.add_argument("large", nargs="+")
    check = commands.add_parser("check", help="`ptx-tool check` beside ptxas and `--version`")
    for name in ["tool", "ptxas", "arch", "large", "small"]:
        check.add_argument(name)
    library = commands.add_parser("library", help="`unpack` and `check` beside cuobjdump")
    for name in ["tool", "cuobjdump", "library"]:
        library.add_argument(name)
    asm = commands.add_parser("asm", help="`ptx-tool asm` beside grep")
    for name in ["tool", "folder"]:
        asm.add_argument(name)
    builds = commands.add_parser("build", help="clean debug builds, and a crate with its own set")
    builds.add_argument("revision", nargs="?")
    builds.add_argument("--peer", action="store_true", help="build `ptx-syntax` too")
    parse = commands.add_parser("parse", help="time, instructions and heap beside a commit")
    for name in ["revision", "file"]:
        parse.add_argument(name)
    given = parser.parse_args()
    if given.command == "commands":
        measure_commands(given.tool, given.earlier, given.small, given.large)
    elif given.command == "check":
        measure_check(given.tool, given.ptxas, given.arch, given.large, given.small)
    elif given.command == "library":
        measure_library(given.tool, given.cuobjdump, given.library)
    elif given.command == "asm":
        measure_asm(given.tool, given.folder)
    elif given.command == "parse":
        measure_parse(given.revision, given.file)
    else:
        measure_builds(given.revision, given.peer)


if __name__ == "__main__":
    main()
