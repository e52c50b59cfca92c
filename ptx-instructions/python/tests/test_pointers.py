"""What addresses point to, and the lints that follow from it."""

import ptx_instructions
import pytest

TEXT = """.version 8.0 .target sm_80 .address_size 64
.shared .align 16 .b8 tile[1024];
.entry k(.param .u64 data) .reqntid 64 {
    .reg .b32 t, at; .reg .b64 p, q;
    mov.u32 t, %tid.x; mov.u32 at, tile; mad.lo.u32 at, t, 16, at;
    ld.param.u64 p, [data]; cvta.to.global.u64 p, p;
    cp.async.ca.shared.global [at+4], [p+8], 8;
    cp.async.wait_all;
    ld.u64 q, [p]; st.u32 [q], t;
}
.entry other { ret; }"""


def test_each_address_has_what_is_known_of_it():
    module = ptx_instructions.parse(TEXT)
    kernel = module.function("k")
    graph = kernel.graph()
    *_, copy, wait, _, store = kernel.instructions
    to, source = graph.points_to(copy)
    assert (to.operand, to.base, to.held_at, to.base_size) == ("dst", "tile", None, 1024)
    assert (to.offset, to.space, to.is_generic) == ((4, 1012), "shared", False)
    assert (to.modulus, to.remainder, to.alignment) == (16, 4, 4)
    assert repr(to) == "<PointsTo tile + 4..=1012 in shared, aligned to 4>"
    assert (source.base, source.held_at, source.offset) == ("data", 0, (8, 8))
    (loaded,) = graph.points_to(store)
    assert (loaded.base, loaded.offset, loaded.space, loaded.alignment) == (None, None, None, 1)
    assert graph.points_to(wait) == []
    with pytest.raises(ValueError, match="not in this function"):
        graph.points_to(module.function("other").instructions[0])


def test_the_lints_see_the_same():
    assert [found.code for found in ptx_instructions.check(TEXT, lint=True)] == ["misaligned"]
