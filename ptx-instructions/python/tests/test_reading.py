"""Parsing, loading and checking."""

import copy
import gc
import pickle
import subprocess
import sys
import sysconfig
from pathlib import Path

import ptx_instructions as ptx
import pytest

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
        (lambda: module.function("absent"), KeyError),
        (lambda: module.extract("helper"), ptx.PtxError),
        (lambda: ptx.Module.from_json("{}"), ptx.PtxError),
        (lambda: module.kernels[0].instructions[7], IndexError),
        (lambda: module.kernels[0].instructions[-8], IndexError),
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
