"""The editor and the passes."""

import ptx_instructions as ptx
import pytest


def codes(module):
    return [found.code for found in module.check()]


def test_edits_keep_comments_and_leave_the_old_module_alone(text, module):
    kernel, editor = module.kernels[0], module.edit()
    store = kernel.instructions[2]
    address = editor.effective_address(store.accesses[0], generic=True)
    editor.add_parameter(kernel, ".param .u64 log")
    log = editor.fresh_register(kernel, ".u64")
    editor.insert_at_start(kernel, f"ld.param.u64 {log}, [log];")
    editor.insert_guarded_before(store, f"st.u64 [{log}], {address};")
    editor.insert_before_exits(kernel, "membar.gl;")
    editor.insert_on_edge(kernel.graph().blocks[1].edges[0], "pmevent 1;")
    editor.replace(kernel.instructions[3], "add.u32 i, i, 2;")
    edited = editor.finish()

    assert module.source == text.encode() and edited.source.startswith(b".version 8.8 // kept")
    code = [str(instruction) for instruction in edited.kernels[0].instructions]
    assert f"@!p st.u64 [{log}], {address};" in code and "add.u32 i, i, 2;" in code
    assert code[-4:] == ["@p pmevent 1;", "@p bra again;", "membar.gl;", "ret;"]
    assert codes(edited) == []
    with pytest.raises(ValueError, match="finished"):
        editor.finish()


def test_a_refused_edit_says_why(text, module):
    store, editor = module.kernels[0].instructions[2], module.edit()
    with pytest.raises(ptx.ParseError) as raised:
        editor.insert_before(store, "ret;\nmov.u32 i 0;")
    assert raised.value.line == 2
    with pytest.raises(ptx.EditError, match="not in the document"):
        editor.remove(ptx.parse(text).kernels[0].instructions[2])
    editor.insert_before(store, ".reg .b32 i;")
    with pytest.raises(ptx.EditError, match="no longer refer") as raised:
        editor.finish()
    assert raised.value.line == 13


def test_passes_return_new_modules(text, module):
    assert module.retarget(version="lowest").source == text.replace("8.8", "7.0").encode()
    renamed = module.rename({"i": "count", "again": "top"})
    assert b"@p bra top;" in renamed.source and renamed.normalize() == module.normalize()
    assert len(module.extract(module.kernels[0].name).functions) == 1
    assert ptx.parse(text + '.file 1 "a.cu"').strip_debug() == module
    with pytest.raises(ptx.EditError) as raised:
        module.retarget(version="6.0")
    assert (raised.value.line, raised.value.code) == (2, "needs-version")


def test_link_resolves_names_or_shows_both_places(module):
    header = ".version 7.0 .target sm_80 .address_size 64\n"
    caller = ptx.parse(header + ".extern .func f; .entry k { call f; }")
    linked = ptx.link(iter([caller, ptx.parse(header + ".visible .func f { ret; }")]))
    assert linked.check(arch="sm_80") == [] != caller.check(arch="sm_80")
    with pytest.raises(ptx.EditError) as raised:
        ptx.link([module, module])
    assert [found.line for found in raised.value.diagnostics] == [5, 5]


def test_link_warns_of_what_it_renames():
    modules = [ptx.parse(".version 7.0 .target sm_80\n.global .u32 count;") for _ in range(2)]
    with pytest.warns(ptx.LinkWarning, match="`count` is renamed to `count_link1_`") as caught:
        ptx.link(modules)
    assert [(it.message.diagnostic.code, it.message.diagnostic.line) for it in caught] == [
        ("renamed", 2)
    ]


def test_renaming_a_name_that_is_not_there_is_an_error(module):
    with pytest.raises(ptx.EditError, match="no `agian` to rename; did you mean `again`"):
        module.rename({"i": "count", "agian": "top"})


def test_each_kernel_is_extracted_with_its_own_callee():
    pairs = (f".func f{n} {{ ret; }} .entry k{n} {{ call f{n}; }}" for n in range(300))
    module = ptx.parse(".version 7.0 .target sm_80 " + " ".join(pairs))
    for n in range(300):
        assert [it.name for it in module.extract(f"k{n}").functions] == [f"f{n}", f"k{n}"]


def body(code, items=""):
    header = ".version 8.8 .target sm_90 .address_size 64"
    registers = ".reg .pred p; .reg .b32 a, b; .reg .b64 m, n;"
    return ptx.parse(f"{header} {items}\n.entry k() {{ {registers}\n{code} }}")


def test_addresses_operands_and_modifiers_change_together():
    module = body("@p ld.global.ca.u32 a, [m+4]; prefetch.global.L2 [m]; add.rn.f32 a, a, b;")
    (load, prefetch, add), editor = module.instructions, module.edit()
    editor.replace_modifier(load, ".ca", ".cg")
    editor.replace_address(load.addresses[0], "n")
    editor.replace_address(prefetch.addresses[0], "[n+128]")
    editor.remove_modifier(add, ".rn")
    editor.add_modifier(add, ".ftz")
    editor.replace_operand(add.operands[2], "0f3F800000")
    with pytest.raises(ptx.EditError, match="with this change") as raised:
        editor.add_modifier(add, ".global")
    assert raised.value.line == 3
    assert editor.finish() == body(
        "@p ld.global.cg.u32 a, [n]; prefetch.global.L2 [n+128]; add.ftz.f32 a, a, 0f3F800000;"
    )


def test_a_function_gets_a_parameter_unless_its_address_is_taken():
    module = body("call f; @p call f;", ".func f() { ret; }")
    editor = module.edit()
    editor.add_function_parameter(
        module.function("f"), ".reg .b32 x", lambda call: "a" if call.guard else "7"
    )
    assert editor.finish() == body("call f, (7); @p call f, (a);", ".func f(.reg .b32 x) { ret; }")

    module = body("call f;\nmov.u64 m, f;", ".func f() { ret; }")
    with pytest.raises(ptx.EditError, match="`f` has its address taken") as raised:
        module.edit().add_function_parameter(module.function("f"), ".reg .b32 x", str)
    assert raised.value.line == 4


def test_directives_are_set_and_removed():
    module = ptx.parse(".version 8.0 .target sm_80 .entry k() .maxntid 64 { ret; }")
    editor = module.edit()
    editor.set_directive(module.kernels[0], ".maxnreg 40")
    editor.remove_directive(module.kernels[0], ".maxntid")
    assert "k()\n.maxnreg 40\n{" in str(editor.finish())


def test_diff_shows_what_changed_and_no_renaming(text, module, library):
    assert ptx.diff(module, module.rename({"i": "count", "again": "top"})) == []
    [change] = ptx.diff(module, ptx.parse(text.replace("i, i, 1", "i, i, 2")))
    assert (change.status, change.subject, change.name) == ("changed", "kernel", "_Z4fillPfj")
    lines = [(line.is_added, line.line, line.text) for line in change.lines]
    assert lines == [(False, 14, "add.u32 i, i, 1;"), (True, 14, "add.u32 i, i, 2;")]
    assert str(change).splitlines()[1:] == [str(line) for line in change.lines]

    modules = ptx.load(library)
    assert ptx.diff(modules, modules[::-1]) == []
    lost = {(it.status, it.old, it.new) for it in ptx.diff(modules, module)}
    assert lost == {("removed", modules.names[1], None)}
