"""The examples that remove dead code and that confine accesses."""

import csv
import os
import runpy
import subprocess
from pathlib import Path

import numpy as np
import ptx_instructions as ptx
import pytest

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
remove_dead_code = runpy.run_path(EXAMPLES / "remove_dead_code.py")["remove_dead_code"]
sandbox = runpy.run_path(EXAMPLES / "sandbox.py")["sandbox"]

# Stores 7 at `target`, and doubles a word of shared memory through a generic address.
POKE = """.version 8.0 .target sm_80 .address_size 64
.entry poke(.param .u64 target, .param .u64 out) {
    .shared .u32 word; .reg .b64 at, generic; .reg .b32 x;
    ld.param.u64 at, [target];
    prefetch.global.L2 [at+4096];
    st.SPACE.u32 [at+4], 7;
    cvta.shared.u64 generic, word;
    st.u32 [generic], 21;
    ld.shared.u32 x, [word];
    add.u32 x, x, x;
    ld.param.u64 at, [out];
    st.global.u32 [at], x;
}"""


def results(root):
    """Yield what each pass makes of each file, with the arguments that `ptxas` needs for it."""
    folder = root / "tests/data/corpus"
    with (folder / "MANIFEST.tsv").open() as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t"))
    for row in rows:
        module, arguments = ptx.parse(folder / row["file"]), row["ptxas_args"].split()
        yield remove_dead_code(module), arguments
        try:
            yield sandbox(module), arguments
        except ValueError as error:
            assert "cannot confine" in str(error)


def test_the_results_are_valid(root):
    modules = [module for module, _ in results(root)]
    assert sum(b"sandbox_base" in module.source for module in modules) > 10
    assert not [found for module in modules for found in module.check() if found.is_error]


@pytest.mark.skipif("PTXAS" not in os.environ, reason="needs ptxas")
def test_the_results_assemble(root, tmp_path):
    for module, arguments in results(root):
        (tmp_path / "k.ptx").write_bytes(module.source)
        subprocess.run([os.environ["PTXAS"], *arguments, "-O0", "k.ptx"], cwd=tmp_path, check=True)


def test_dead_code_goes_even_if_it_feeds_itself(text, module):
    dead = "add.u32 spare, spare, i; @p ld.global.u32 spare, [a];"
    padded = text.replace(".b32 i;", ".b32 i, spare;").replace("again:", f"again: {dead}")
    assert len(ptx.parse(padded).instructions) == len(module.instructions) + 2
    assert ptx.diff(module, remove_dead_code(ptx.parse(padded))) == []


def confined_to(device, module, words):
    """Return the sandboxed module, and its buffer."""
    module, buffer = sandbox(module), device.copy_of(words)
    device.write(device.variable(module, "sandbox_base"), np.uint64(int(buffer)))
    device.write(device.variable(module, "sandbox_mask"), np.uint64(words.nbytes - 1))
    return module, buffer


def test_a_kernel_computes_the_same_after_both_passes(root):
    module = ptx.parse(root / "tests/data/corpus/nvcc/basic.sm_75.ptx")
    words, device = np.sqrt(np.arange(512, dtype=np.float32)), ptx.Device()
    expected = words.copy()
    module.function("saxpy").run(2, 40, [200, 1.5, expected[:256], expected[256:]])
    changed, buffer = confined_to(device, remove_dead_code(module), words)
    changed.function("saxpy").run(2, 40, [200, 1.5, buffer, buffer + 1024], device=device)
    assert device.read(buffer) == expected.tobytes() != words.tobytes()


@pytest.mark.parametrize("space", [".global", ""])
def test_a_stray_store_lands_in_the_sandbox(space):
    module, device = ptx.parse(POKE.replace(".SPACE", space)), ptx.Device()
    secret = device.copy_of(np.zeros(64, np.uint32))
    confined, buffer = confined_to(device, module, np.zeros(64, np.uint32))

    confined.function("poke").run(1, 1, [secret + 8, buffer], device=device)
    assert not any(device.read(secret))
    assert list(np.frombuffer(device.read(buffer), np.uint32)[:5]) == [42, 0, 0, 7, 0]
    [prefetch] = [i for i in confined.instructions if i.mnemonic == "prefetch"]
    assert prefetch.addresses[0].address.startswith("[%fresh")

    module.function("poke").run(1, 1, [secret + 8, buffer], device=device)
    assert any(device.read(secret))
