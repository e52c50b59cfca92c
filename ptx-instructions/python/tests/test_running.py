import os
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import ptx_instructions as ptx
import pytest

HEADER = ".version 8.0 .target sm_80 .address_size 64\n"
COPY = f"""{HEADER}.global .u32 total = 5;
.entry copy(.param .u64 to, .param .u64 source, .param .align 4 .b8 pair[8]) {{
    .reg .b64 a, b; .reg .b32 r, s;
    ld.param.u64 a, [to]; ld.param.u64 b, [source]; ld.param.u32 s, [pair+4];
    ld.u32 r, [b]; add.u32 r, r, s; red.add.u32 [total], r;
    st.u32 [a+4], r;
}}"""
PAIR = np.array([(0.5, 10)], [("x", "f4"), ("n", "u4")])[0]


@pytest.fixture
def saxpy(root):
    return ptx.parse(root / "tests/data/corpus/nvcc/basic.sm_75.ptx").function("saxpy")


@pytest.fixture
def copy():
    return ptx.parse(COPY).function("copy")


def test_arrays_hold_the_results(saxpy):
    x, y = np.arange(1000, dtype=np.float32), np.ones(1000, np.float32)
    report = saxpy.run(grid=4, block=256, args=[np.int32(1000), np.float32(2), x, y])
    saxpy.run((2, 1), (32,), [1000, -1.0, x, y], threads=1, sanitize=False, arch="sm_90")
    assert (y == x + 1).all() and report.diagnostics == [] and report.steps > 0


def test_an_array_may_be_repeated_or_read_only_and_a_struct_is_a_record_or_bytes(copy):
    both = np.array([1, 0], np.uint32)
    copy.run(1, 1, [both, both, PAIR])
    assert list(both) == [1, 11]
    fixed = np.frombuffer(b"\7\0\0\0" * 2, np.uint32)
    copy.run(1, 1, [both, fixed, PAIR.tobytes()])
    assert list(both) == [1, 17]
    with pytest.raises(ptx.RunError) as caught:
        copy.run(1, 1, [fixed, both, PAIR])
    assert caught.value.code == "read-only"


@pytest.mark.parametrize(
    ("position", "value", "expected"),
    [
        (0, 2**32, "4294967296 does not fit"),
        (0, 2**200, "does not fit"),
        (0, np.int64(1), "8 bytes, not 4"),
        (1, "two", "a str"),
        (2, np.zeros(8, np.float32)[::2], "not contiguous"),
        (2, np.zeros(8, ">f4"), "swapped"),
    ],
)
def test_a_bad_argument_names_its_parameter(saxpy, position, value, expected):
    args = [0, 0.0, None, None]
    args[position] = value
    with pytest.raises(ptx.RunError, match=f"saxpy_param_{position}.*{expected}") as caught:
        saxpy.run(1, 1, args)
    assert caught.value.code == "invalid-argument"


def test_allow_takes_one_code_or_any_collection():
    body = ".shared .u32 word; .reg .b32 t; mov.u32 t, %tid.x; st.shared.u32 [word], t;"
    [racy] = ptx.parse(f"{HEADER}.entry k {{ {body} }}").kernels
    with pytest.raises(ptx.RunError, match="data-race"):
        racy.run(1, 64, [])
    for allow in ["data-race", {"data-race"}]:
        assert racy.run(1, 64, [], allow=allow).diagnostics == []


def test_arrays_that_overlap_in_part_are_refused(saxpy):
    x = np.zeros(8, np.float32)
    saxpy.run(1, 4, [4, 1.0, x[:4], x[4:]])
    with pytest.raises(ptx.RunError, match="overlaps"):
        saxpy.run(1, 4, [4, 1.0, x[:5], x[4:]])


def test_a_fault_has_its_place_and_survives_pickling(saxpy):
    x, y = np.ones(40, np.float32), np.zeros(40, np.float32)
    with pytest.raises(ptx.RunError) as caught:
        saxpy.run(2, 32, [41, 1.0, x, y], threads=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.block, error.thread) == ("out-of-bounds", (1, 0, 0), (8, 0, 0))
    assert "ld.global" in str(error) and error.line > 18 and y[:32].all()


def test_a_device_keeps_memory_and_variables(copy):
    device = ptx.Device()
    buffer, total = (
        device.copy_of(np.array([1, 2, 3], np.uint32)),
        device.variable(copy.module, "total"),
    )
    device.write(buffer + 8, np.uint32(7))
    for _ in range(2):
        copy.run(1, 1, [buffer, buffer + 8, PAIR], device=device)
    assert list(np.frombuffer(device.read(buffer), np.uint32)) == [1, 17, 7]
    assert int.from_bytes(device.read(total), "little") == 39
    device.free(buffer)
    with pytest.raises(ptx.RunError, match="freed"):
        device.read(buffer, 4)


def test_the_packer_gives_the_bytes_of_a_real_launch(copy):
    assert copy.pack([0x0100, None, PAIR]) == b"\0\1" + bytes(14) + PAIR.tobytes()


def test_an_endless_kernel_stops_at_its_limit_or_at_ctrl_c():
    body = """.reg .b64 n; .reg .pred p; mov.u64 n, 1;
        again: add.u64 n, n, 1; setp.ne.u64 p, n, 0; @p bra again;"""
    kernel = ptx.parse(f"{HEADER}.entry k {{ {body} }}").function("k")
    with pytest.raises(ptx.RunError) as caught:
        kernel.run(4, 32, [], max_steps=10_000)
    assert caught.value.code == "limit"
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        kernel.run(4, 32, [])


def test_tinygrad_runs_on_the_example_device(root):
    program = """
import tinygrad_device
from tinygrad import Tensor
a = Tensor([[1.0, 2.0], [3.0, 4.0]])
print((a @ a).relu().sum(axis=1).tolist())
"""
    examples = str(root / "ptx-instructions/python/examples")
    path = os.pathsep.join(filter(None, [examples, os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "DEV": "CUDA", "CACHELEVEL": "0", "PYTHONPATH": path}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed == "[17.0, 37.0]\n"
