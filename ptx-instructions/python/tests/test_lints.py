"""The levels of lints, and source lines."""

import pickle

import ptx_instructions as ptx
import pytest

STORE = '__device__ void f() { asm("st.local.u32 [0], 1;"); }'
DEAD = """.version 8.0 .target sm_80
.entry k {
    ret;
    .loc 1 7 3
    .loc 2 9 0, function_name .debug_str, inlined_at 1 7 3
    exit;
}
.file 1 "k.cu" .file 2 "lib.h"
.section .debug_str { .b8 95, 90, 49, 102, 118, 0 }"""


@pytest.mark.parametrize(
    ("check", "code"),
    [
        (lambda **options: ptx.check(DEAD, **options), "unreachable-code"),
        (lambda **options: ptx.parse(DEAD).check(**options), "unreachable-code"),
        (lambda **options: ptx.check_source(STORE, **options).diagnostics, "missing-clobber"),
    ],
)
def test_a_lint_has_a_level(check, code):
    def found(**options):
        return [(each.severity, each.code) for each in check(**options)]

    assert found() == found(lint=True, allow={code}) == []
    assert found(lint=True) == [("warning", code)]
    assert found(deny=code) == found(lint=True, deny=["warnings"]) == [("error", code)]
    with pytest.raises(ValueError, match=f"did you mean `{code}`"):
        check(allow=[code[:-1]])


def test_an_instruction_and_its_diagnostic_have_their_source_lines():
    first, second = ptx.parse(DEAD).kernels[0].instructions
    assert first.source_lines == []
    assert [(str(each), each.function) for each in second.source_lines] == [
        ("lib.h:9", "f()"),
        ("k.cu:7:3", None),
    ]
    (warning,) = pickle.loads(pickle.dumps(ptx.check(DEAD, lint=True)))
    assert warning.source_lines == second.source_lines
