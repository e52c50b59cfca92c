"""Parsing, loading and checking."""

import copy
import gc
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ptx_instructions as ptx
import pytest
from conftest import fat_binary

TOOL = Path(sysconfig.get_path("scripts"), "ptx-tool")


def test_every_corpus_file_prints_as_the_tool_does(corpus):
    for path in corpus:
        printed = subprocess.check_output([TOOL, "print", path], text=True)
        assert str(ptx.parse(path)) == printed
        assert not [found for found in ptx.check(path) if found.is_error]


def test_the_tool_keeps_its_exit_status():
    for command in [[TOOL], [sys.executable, "-m", "ptx_instructions"]]:
        ran = subprocess.run([*command, "check", "-"], input=b"hello", capture_output=True)
        assert ran.returncode == 1 and b"<stdin>:1:1" in ran.stderr
        assert b"Usage: ptx-tool" in subprocess.check_output([*command, "--help"])


def test_text_bytes_and_paths_give_one_module(text, module, tmp_path):
    saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"// caf\xe9\0"
    path = tmp_path / "caf\xe9.ptx"
    path.write_bytes(saved)
    for other in [
        ptx.parse(saved),
        ptx.parse(bytearray(saved)),
        ptx.parse(path),
        *ptx.load(str(path)),
    ]:
        assert other == module and hash(other) == hash(module)
        assert other.source == saved
    assert (module.version, module.target) == ((8, 8), "sm_80")
    assert module != ptx.parse(text.replace("10", "11")) and module != text


def test_a_syntax_error_has_its_place_and_survives_pickling(text):
    with pytest.raises(ptx.ParseError) as raised:
        ptx.parse(text.replace("ld.param", "ld.parm").replace("add.u32", "ad.u32"))
    for error in [raised.value, pickle.loads(pickle.dumps(raised.value))]:
        assert (error.line, error.column, error.code) == (10, 7, "unknown-modifier")
        assert "^^^^^" in str(error) and "did you mean `.param`?" in str(error)
        assert [found.line for found in error.diagnostics] == [10, 14]


def test_wrong_arguments_raise_the_usual_exceptions(module, tmp_path):
    for call, expected in [
        (lambda: ptx.parse(3), TypeError),
        (lambda: ptx.parse("\ud800"), UnicodeEncodeError),
        (lambda: ptx.parse(tmp_path / "absent"), FileNotFoundError),
        (lambda: ptx.load(tmp_path / "absent"), FileNotFoundError),
        (lambda: ptx.check(tmp_path), OSError),
        (lambda: ptx.link([]), ValueError),
        (lambda: ptx.link([module, "text"]), TypeError),
        (lambda: module.check(arch="sm_9"), ValueError),
        (lambda: module.check(cuda="twelve"), ValueError),
        (lambda: module.check(max_version="12.4"), ValueError),
        (lambda: module.function("absent"), KeyError),
        (lambda: module.extract("helper"), ptx.PtxError),
        (lambda: ptx.Module.from_json("{}"), ptx.PtxError),
        (lambda: module.kernels[0].instructions[7], IndexError),
        (lambda: module.kernels[0].instructions[-8], IndexError),
        (lambda: module.kernels[0].instructions[2**70], IndexError),
        (lambda: module.kernels[-(2**70)], IndexError),
        (lambda: module.kernels["k"], TypeError),
        (lambda: ptx.Module(), TypeError),
    ]:
        with pytest.raises(expected):
            call()


def test_check_takes_a_machine_and_lints(text, module):
    def codes(**options):
        assert ptx.check(text, **options) == module.check(**options)
        return [found.code for found in module.check(**options)]

    assert codes() == codes(arch="sm_90", cuda="13.0") == []
    assert codes(arch="sm_75") == ["wrong-gpu"]
    assert codes(cuda="12.4") == codes(max_version="8.7") == ["version-too-new"]
    unwritten = ptx.check(text.replace("mov.u32 i, 0;", "mov.u32 i, i;"), lint=True)
    assert [(found.code, found.is_error) for found in unwritten] == [("unwritten-register", False)]


def test_a_library_gives_its_modules_one_at_a_time(library):
    modules = ptx.load(library)
    assert [module.target for module in modules] == ["sm_80", "sm_90"]
    assert modules[-1].name == modules.names[1] == f"{library}(2.sm_90)"
    assert [module.target for module in ptx.load(library, arch="sm_89")] == ["sm_80"]
    assert [found.file for found in ptx.check(library, cuda="12.4")] == modules.names
    assert len(ptx.check(library.read_bytes(), cuda="12.4")) == 2
    with pytest.raises(ptx.LibraryError, match="no PTX that sm_75 would load"):
        ptx.check(library, arch="sm_75")


def test_a_cut_library_warns_and_gives_what_is_whole(library):
    library.write_bytes(library.read_bytes()[:-100])
    with pytest.warns(UserWarning, match="cut off"):
        modules = ptx.load(library)
    assert modules[0].target == "sm_80"
    with pytest.raises(ptx.LibraryError, match="cut off"):
        modules[1]
    with pytest.raises(ptx.LibraryError, match="cut off") as raised:
        ptx.check(library, cuda="12.4")
    assert [found.code for found in raised.value.diagnostics] == ["version-too-new"]


def test_a_library_has_the_verdict_of_the_tool(root):
    samples = root / "tests/data/defaults"
    assert ptx.check(samples / "cubin_and_new_ptx.fatbin", arch="sm_86", cuda="13.0") == []
    with pytest.raises(ptx.LibraryError, match="at 0xa8"):
        ptx.check(samples / "check_partial.fatbin", arch="sm_86")


def test_a_module_remembers_how_it_was_loaded(tmp_path):
    text = ".version 8.7 .target sm_90a .address_size 64 .extern .func f;"
    text += ".entry k(.param .u8 a, .param .align 64 .b8 b[64]) { call f; }"
    path = tmp_path / "lib"
    path.write_bytes(fat_binary([(90, text)], kind=0x40))
    [module] = ptx.load(path)
    for alike in [module, module.edit().finish(), pickle.loads(pickle.dumps(module.strip_debug()))]:
        assert "undefined-symbol" not in [found.code for found in alike.check(arch="sm_90a")]
    path.write_text(text)
    [module] = ptx.load(path, arch="sm_120")
    for alike in [module, copy.deepcopy(module)]:
        assert [p.offset for p in alike.kernels[0].parameters] == [0, 64]


LOADED = []


def first_kernel(index):
    return LOADED[0][index].kernels[0].name


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_each_worker_gets_the_module_that_it_asked_for(tmp_path):
    names = [f"k{number}" for number in range(200)]
    path = tmp_path / "lib"
    path.write_bytes(
        fat_binary([(80, f".version 8.0 .target sm_80 .entry {n} {{}}") for n in names])
    )
    LOADED[:] = [ptx.load(path)]
    path.unlink()
    with multiprocessing.get_context("fork").Pool(4) as pool:
        assert pool.map(first_kernel, [*range(200)] * 20, chunksize=50) == names * 20
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(first_kernel, range(200))) == names


def test_collections_are_sequences(library, module):
    modules = ptx.load(library)
    for items in [modules, modules.names, module.functions, module.kernels[0].instructions]:
        listed = list(items)
        assert isinstance(items, Sequence) and listed[-1] in items
        assert (items.index(listed[1]), items.count(listed[1])) == (1, 1)
        assert items[::-1] == list(reversed(items)) == listed[::-1]
    kernels = list(module.kernels)
    assert kernels + module.kernels == module.kernels + module.kernels == kernels * 2
    assert module.source is module.source


def test_slices_of_slices_do_not_nest(module):
    items, listed = module.instructions, list(module.instructions)
    parts = [slice(1, None), slice(None, None, -2), slice(3, 1), slice(None, None, 2**62)]
    for one in parts:
        for other in parts:
            assert items[one][other] == listed[one][other]
    for _ in range(500_000):
        items = items[::-1]
    assert items == listed


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
@pytest.mark.parametrize("call", [ptx.parse, ptx.load, ptx.check])
def test_ctrl_c_ends_a_call_that_has_not_finished(call, tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    interrupted = threading.Event()

    def interrupt():
        with path.open("w"):
            signal.raise_signal(signal.SIGINT)
            outcome.append(interrupted.wait(60))

    outcome, writer = [], threading.Thread(target=interrupt)
    writer.start()
    with pytest.raises(KeyboardInterrupt):
        call(path)
    interrupted.set()
    writer.join()
    assert outcome == [True]


def test_an_os_error_reads_as_that_of_open(tmp_path):
    with pytest.raises(OSError) as expected:
        (tmp_path / "absent").open()
    for call in [ptx.parse, ptx.load, ptx.check]:
        with pytest.raises(OSError) as raised:
            call(tmp_path / "absent")
        assert str(raised.value) == str(expected.value)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_gives_the_module_of_the_clean_file(text, module, tmp_path, encoding):
    path = tmp_path / "k.ptx"
    path.write_text("\ufeff" + text, encoding)
    assert ptx.parse(path) == ptx.parse(path.read_bytes()) == ptx.load(path)[0] == module
    assert [(found.code, found.is_error) for found in ptx.check(path)] == [("encoding", False)]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize(
    "command", ["print", "json", "link", "extract k", "retarget --version 8.0"]
)
def test_no_escape_reaches_a_terminal(command):
    text = '.version 8.0 .target sm_80 .entry k { .pragma "\x1b[31m"; } // \x9b\x07\n'
    arguments = [sys.executable, "-m", "ptx_instructions", *command.split(), "-"]
    screen, terminal = os.openpty()
    subprocess.run(arguments, input=text.encode(), stdout=terminal, check=True)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
    assert "[31m" in shown and not {"\x1b", "\x9b", "\x07"} & set(shown)
    assert command == "json" or b"\x1b" in subprocess.check_output(arguments, input=text.encode())


def test_a_module_pickles_and_is_stored_as_json(module):
    for again in [pickle.loads(pickle.dumps(module)), copy.deepcopy(module)]:
        assert (again, again.source, again.name) == (module, module.source, module.name)
    assert ptx.Module.from_json(module.to_json()) == module


def test_a_view_outlives_the_name_of_its_module(text):
    instruction = ptx.parse(text + " " * 100_000).kernels[0].instructions[2]
    gc.collect()
    assert str(instruction) == "@!p st.global.u32 [a+4], i;"
    assert instruction.function.module.kernels[0].instructions[2] == instruction


def test_inline_assembly_is_checked_in_its_source(tmp_path):
    source = '__device__ void f() {\n  asm("cp.async.wait_all;");\n}'
    report = ptx.check_source(source, arch="sm_75")
    assert [(d.line, d.column, d.code) for d in report.diagnostics] == [(2, 8, "needs-target")]
    [statement] = report.statements
    assert (statement.version, statement.target, statement.coverage) == ((7, 0), "sm_80", "whole")

    path = tmp_path / "lib.rs"
    path.write_text('fn f() { asm!("mov.b32 {}, 1;", in(reg32) x); }')
    assert [found.code for found in ptx.check_source(path).diagnostics] == ["input-written"]
