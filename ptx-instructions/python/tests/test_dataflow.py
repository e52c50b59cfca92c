"""Operands as values, def-use chains, and live registers in any order."""

import random

import ptx_instructions as ptx
import pytest
from ptx_instructions import values as v

HEADER = ".version 8.8 .target sm_90 .address_size 64 "


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("add.s32 a, b, -4;", [v.Name("a"), v.Name("b"), v.Integer(-4)]),
        ("mov.u64 a, 0xFFFFFFFFFFFFFFFF;", [v.Name("a"), v.Integer(2**64 - 1)]),
        ("mov.u32 a, %tid.x;", [v.Name("a"), v.Selected("%tid", ".x")]),
        ("mov.u64 a, t+4;", [v.Name("a"), v.Offset("t", 4)]),
        ("ld.v2.u32 {a, _}, [m+8];", [v.Vector((v.Name("a"), v.Sink())), v.Address("m", 8)]),
        ("st.local.f32 [16], 0f3F800000;", [v.Address(None, 16), v.Float(1.0, 0x3F800000, 32)]),
        ("ld.u32 a, t[i+1];", [v.Name("a"), v.Element("t", "i", 1)]),
        ("vote.all.pred p, !q;", [v.Name("p"), v.Not("q")]),
        ("call f, (a, 2);", [v.Name("f"), v.List((v.Name("a"), v.Integer(2)))]),
        (
            "vmad.s32.s32.s32 a, -b, c, d;",
            [v.Name("a"), v.Negated(v.Name("b")), *map(v.Name, "cd")],
        ),
    ],
)
def test_an_operand_has_a_value(code, expected):
    [instruction] = ptx.parse(f"{HEADER} .entry k {{ {code} }}").instructions
    assert [operand.value for operand in instruction.operands] == expected
    assert {operand.instruction for operand in instruction.operands} == {instruction}


def test_a_module_lists_the_instructions_of_all_functions(corpus):
    for module in map(ptx.parse, [HEADER + ".func f { } .func g { ret; } .func h { }", *corpus]):
        assert module.instructions == [i for it in module.functions for i in it.instructions]


def test_chains_link_writes_and_reads(module):
    load, start, store, add, test, branch, _ = module.kernels[0].instructions
    chains = module.kernels[0].graph().def_use()
    assert store.accesses[0].address_value == v.Address("a", 4)
    assert chains.definitions(store, "i") == [start, add]
    assert chains.definitions(store, "p") == [None, test]
    assert chains.uses(test, "p") == [store, branch]
    assert set(chains.inputs(store)) == {load, start, add, test}
    assert not chains.escapes(add)
    with pytest.raises(ValueError, match="does not use"):
        chains.uses(add, "a")
    with pytest.raises(ValueError, match="not in this function"):
        chains.inputs(module.function("helper").instructions[0])


def test_a_result_escapes_and_a_special_register_has_no_definition():
    [function] = ptx.parse(HEADER + ".func (.reg .b32 r) f() { mov.b32 r, %clock; }").functions
    [move], chains = function.instructions, function.graph().def_use()
    assert chains.escapes(move) and chains.uses(move, "r") == [None]
    assert chains.definitions(move, "%clock") == [None]


def test_live_registers_do_not_depend_on_the_order_of_the_questions(corpus):
    shuffle = random.Random(30).shuffle
    for function in (function for path in corpus for function in ptx.parse(path).functions):
        graph, expected = function.graph(), {}
        for block in graph.blocks:
            live = block.live_in
            for instruction in block.instructions:
                expected[instruction], live = live, graph.live_after(instruction)
        order = list(function.instructions)
        shuffle(order)
        assert {instruction: graph.live_before(instruction) for instruction in order} == expected


def test_a_name_is_live_while_any_register_of_that_name_is():
    code = ".reg .b32 a; mov.b32 a, 0; { .reg .b32 a; mov.b32 a, 1; st.u32 [0], a; } st.u32 [0], a;"
    [kernel] = ptx.parse(f"{HEADER} .entry k {{ {code} ret; }}").kernels
    live = [kernel.graph().live_before(instruction) for instruction in kernel.instructions]
    assert live == [set(), {"a"}, {"a"}, {"a"}, set()]


ROLES = f"""{HEADER} .entry k {{ .reg .pred p; .reg .u32 t, role;
    mov.u32 t, %tid.x; mov.u32 role, 0; setp.lt.u32 p, t, 32; @p bra done; mov.u32 role, 1;
    done: st.local.u32 [0], role; }}"""


def test_control_dependence_links_edges_and_blocks():
    entry, arm, done = ptx.parse(ROLES).function("k").graph().blocks
    taken, not_taken = entry.edges
    assert (arm.controlling_edges, done.controlling_edges) == ([not_taken], [])
    assert (taken.controlled_blocks, not_taken.controlled_blocks) == ([], [arm])


@pytest.mark.parametrize(
    ("block", "level"),
    [(None, "unknown"), ("flat", "warp"), (64, "warp"), ((48, 2), "unknown"), ((32, 4), "grid")],
)
def test_uniformity_follows_control_and_the_block(block, level):
    kernel = ptx.parse(ROLES).function("k")
    *_, branch, assign, store = kernel.instructions
    found = kernel.graph().uniformity(block=block)
    assert found.decision(branch) == found.reaching(assign) == found.read(store, "role") == level
    assert found.written(assign, "role") == found.reaching(store) == "grid"
    with pytest.raises(ValueError, match="never writes"):
        found.written(store, "role")


def test_a_picture_can_be_compact():
    graph = ptx.parse(ROLES).function("k").graph()
    assert "setp" in graph.to_dot() and "setp" not in graph.to_dot(compact=True)
    with pytest.raises(ValueError, match="whole_warps"):
        graph.uniformity(block="round")
