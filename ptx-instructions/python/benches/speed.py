"""Speed of the package on one file: `python speed.py FILE`."""

import argparse
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import ptx_instructions

OPCODE = re.compile(r"\s*(?:@!?%?\w+\s+)?([a-z][a-z0-9_]*)[.\s;]")


def seconds(work: Callable[[], object], runs: int = 40) -> float:
    """The quickest of some runs. Freeing the result counts."""

    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(runs))


def in_turns(first: Callable[[], object], second: Callable[[], object]) -> tuple[float, float]:
    """The quickest run of each. They alternate, so that a change in the load meets both."""
    rounds = [(seconds(first, 1), seconds(second, 1)) for _ in range(25)]
    return min(time for time, _ in rounds), min(time for _, time in rounds)


def rust_seconds(file: Path, size: int) -> float:
    """The time of `parse_ptx`, as the Rust benchmark of this checkout measures it."""
    command = ["cargo", "bench", "-q", "-p", "ptx-instructions", "--bench", "speed", "--"]
    shown = subprocess.check_output([*command, str(file)], cwd=Path(__file__).parent, text=True)
    [rate] = re.findall(r"^ +parse_ptx +([\d.]+) MB/s", shown, re.MULTILINE)
    return size / float(rate) / 1e6


def count_by_parsing(text: str) -> Counter[str]:
    functions = ptx_instructions.parse(text).functions
    return Counter(i.mnemonic for function in functions for i in function.instructions)


def count_by_regex(text: str) -> Counter[str]:
    return Counter(found[1] for found in map(OPCODE.match, text.splitlines()) if found)


def probe_every_access(text: str) -> bytes:
    module = ptx_instructions.parse(text)
    editor = module.edit()
    editor.add_declaration(".visible .global .u64 last_address;")
    for function in module.functions:
        for instruction in function.instructions:
            for access in instruction.accesses:
                # A matrix descriptor leads to shared memory too, but is no address.
                if (
                    access.space in ("global", "shared", "local", "generic")
                    and "[" in access.address
                ):
                    address = editor.effective_address(access)
                    probe = f"st.global.u64 [last_address], {address};"
                    editor.insert_guarded_before(instruction, probe)
    return editor.finish().source


def count_live_registers(text: str) -> int:
    total = 0
    for function in ptx_instructions.parse(text).functions:
        graph = function.graph()
        total += sum(len(graph.live_before(i)) for i in function.instructions)
    return total


def parse_in_threads(text: str, threads: int) -> None:
    def work(_: int) -> None:
        for _ in range(20):
            ptx_instructions.parse(text)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, range(threads)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    file = parser.parse_args().file.resolve()
    text = file.read_text()

    rust, ours = rust_seconds(file, len(text)), seconds(lambda: ptx_instructions.parse(text))
    print(f"parse: {ours * 1e3:.1f} ms, {ours / rust:.2f} times the Rust parse")

    ours, regex = in_turns(lambda: count_by_parsing(text), lambda: count_by_regex(text))
    counted, matched = count_by_parsing(text).total(), count_by_regex(text).total()
    print(f"parsing and counting {counted} opcodes: {ours * 1e3:.1f} ms,", end=" ")
    print(f"{ours / regex:.2f} times a regex, which finds {matched}")

    for job in (probe_every_access, count_live_registers):
        rate = len(text) / seconds(partial(job, text), 10) / 1e6
        print(f"{job.__name__.replace('_', ' ')}: {rate:.0f} MB/s")

    one, two = in_turns(lambda: parse_in_threads(text, 1), lambda: parse_in_threads(text, 2))
    print(f"two threads parse {2 * one / two:.2f} times as much as one")


if __name__ == "__main__":
    main()
