//! Comparing two builds.

use fastrand::Rng;
use ptx_instructions::diff::{Outline, pair_modules};
use ptx_instructions::{Document, InstructionSet, InstructionStatement, Module, Name, Statement};
use ptx_workspace::corpus::compiler_output;

use crate::{HEADER, document};

/// Returns the headings and the lines of all changes, without the numbers of the lines.
fn shown(old: &Document, new: &Document) -> Vec<String> {
    let mut lines = Vec::new();
    for change in old.diff(new).unwrap() {
        lines.extend(change.to_string().lines().take(1).map(str::to_owned));
        let sign = |is_added| if is_added { '+' } else { '-' };
        lines.extend(change.lines.iter().map(|it| format!("{}{}", sign(it.is_added), it.text)));
    }
    lines
}

#[track_caller]
fn assert_body_diff(old: &str, new: &str, expected: &[&str]) {
    let found = shown(&document("", old), &document("", new));
    assert_eq!(found.get(1..).unwrap_or_default(), expected);
}

#[test]
fn local_names_idle_labels_scopes_and_debug_data_are_no_difference() {
    let [old, new] = [
        ".func f(); .file 1 \"a.cu\" .entry k(.param .u32 n) { .reg .b32 r<3>; .local .b8 depot0[4];
           idle: ld.param.u32 r1, [n]; A: .loc 1 2 3\n { .reg .b32 t; st.local.u32 [depot0], r1; } bra A; }
         .func f() { ret; }",
        ".func f() { ret; } .entry k(.param .u32 count) { .local .b8 depot7[4]; .reg .b32 x;
           ld.param.u32 x, [count]; B: st.local.u32 [depot7], x; unused: bra B; }",
    ]
    .map(|items| Document::parse(format!("{HEADER}{items}")).unwrap());
    assert_eq!(shown(&old, &new), [""; 0]);
}

#[test]
fn another_register_or_label_in_one_operand_shows() {
    let start = "mov.b32 a, 1; mov.b32 b, 2;";
    for [old, new] in [
        ["sub.s32 c, a, b;", "sub.s32 c, b, a;"],
        ["sub.s32 c, a, a;", "sub.s32 c, a, b;"],
        ["not.b32 a, b;", "not.b32 b, b;"],
        ["@p bra X;", "@p bra Y;"],
        ["mov.b32 c, %tid.x;", "mov.b32 c, %ntid.x;"],
    ] {
        let body = |code| format!("{start} {code} X: membar.gl; Y: ret;");
        assert_body_diff(&body(old), &body(new), &[&format!("-{old}"), &format!("+{new}")]);
    }
}

#[test]
fn programs_that_read_alike_and_mean_other_things_differ() {
    for [old, new] in [
        ["mov.b32 a, 1; { .reg .b32 a; not.b32 b, a; }", "mov.b32 a, 1; { not.b32 b, a; }"],
        ["bra L; membar.gl; L: ret;", "bra L; L: membar.gl; ret;"],
        [".reg .b16 h; ld.u8 h, [m];", ".reg .b32 h; ld.u8 h, [m];"],
        [".local .b32 x<2>; ld.u32 a, [x0];", ".local .b32 x<2>; ld.u32 a, [x1];"],
        [
            "t: .branchtargets L<2>; L0: ret; L1: exit;",
            "t: .branchtargets L<2>; L1: ret; L0: exit;",
        ],
        [".reg .b32 %clock; mov.b32 a, %clock;", ".reg .b32 %smid; mov.b32 a, %smid;"],
    ] {
        assert_ne!(shown(&document("", old), &document("", new)), [""; 0], "{old}");
    }
}

#[test]
fn the_new_one_among_like_instructions_is_found() {
    for (position, source) in [(0, 0), (17, 17), (17, 3), (40, 40)] {
        let mut lines = Vec::from_iter((0..40).map(|n| format!("add.s32 r{}, r{n}, 1;", n + 1)));
        let body = |lines: &[String]| {
            format!(".reg .b32 r<99>; mov.b32 r0, 0; {} st.u32 [m], r40;", lines.concat())
        };
        let (old, added) = (body(&lines), format!("add.s32 r98, r{source}, 1;"));
        lines.insert(position, added.clone());
        assert_body_diff(&old, &body(&lines), &[&format!("+{added}")]);
        assert_body_diff(&body(&lines), &old, &[&format!("-{added}")]);
    }
}

#[test]
fn changes_at_both_ends_of_a_long_function_of_few_shapes_are_found() {
    let middle = "add.s32 a, a, b; sub.s32 b, b, a;".repeat(50_000);
    let old = format!("not.b32 a, a; {middle} not.b32 b, b;");
    assert_body_diff(&old, &middle, &["-not.b32 a, a;", "-not.b32 b, b;"]);
}

#[test]
fn the_header_variables_signatures_and_directives_are_compared() {
    let table = |last| format!(".const .u8 table[18] = {{{}{last}}};", "0, ".repeat(17));
    let old = format!(
        ".version 8.0 .target sm_80 .global .u32 same, gone; {} .extern .func f(.param .u32 a);
         .entry k(.param .u32 n) .maxnreg 32 {{ .reg .b16 h; ld.param.u8 h, [n]; }}",
        table(1)
    );
    let new = format!(
        ".version 8.0 .target sm_90 .global .u32 same; {} .extern .func f(.param .u64 b); .pragma \"nounroll\";
         .entry k(.param .u32 n, .param .u64 p) {{ .reg .b32 h; ld.param.u8 h, [n]; }}",
        table(2)
    );
    let expected = "\
        changed header|-.target sm_80|+.target sm_90|removed variable gone|-.global .u32 gone;|\
        changed variable table|-0, 1};|+0, 2};|changed function f|-.param .u32 a|+.param .u64 b|\
        changed kernel k|-.reg .b16 h;|+.reg .b32 h;|-.maxnreg 32|+.param .u64 p|\
        added directives|+.pragma \"nounroll\";";
    let [old, new] = [old, new].map(|text| Document::parse(text).unwrap());
    assert_eq!(shown(&old, &new).join("|"), expected);
}

#[test]
fn a_hash_in_a_name_makes_no_new_symbol() {
    let kernel = |hash| format!("_ZN36_GLOBAL__N__{hash}_4_k_cu_f5e28ad21kEv");
    let build = |hash, used| {
        let [first, second] =
            ["1a", "1b"].map(|it| format!("_ZN34_INTERNAL_{hash}_4_k_cu_f5e28ad2{it}E"));
        let body = format!(".reg .b32 r; ld.u32 r, [{}];", [&first, &second][used]);
        let items =
            format!(".global .u32 {first}, {second}; .entry {}() {{ {body} }}", kernel(hash));
        Document::parse(format!("{HEADER}{items}")).unwrap()
    };
    let [old, new] = ["ee953124", "60a20d4d"];
    let renamed = [format!("-.entry {}", kernel(old)), format!("+.entry {}", kernel(new))];
    assert_eq!(shown(&build(old, 0), &build(new, 0))[1..], renamed);
    assert_eq!(shown(&build(old, 0), &build(new, 1)).len(), 5);
}

#[test]
fn a_hash_in_an_initial_value_is_no_difference() {
    let build = |hash, offset| {
        let name = format!("_ZN34_INTERNAL_{hash}_4_k_cu_f5e28ad21aE");
        let pointers =
            format!(".global .u64 one = {name}, two[2] = {{0, generic({name})+{offset}}};");
        Document::parse(format!("{HEADER}.global .u32 {name}[4]; {pointers}")).unwrap()
    };
    assert_eq!(shown(&build("ee953124", 4), &build("60a20d4d", 4)), [""; 0]);
    assert_eq!(shown(&build("ee953124", 4), &build("60a20d4d", 8))[0], "changed variable two");
}

#[test]
fn modules_pair_up_by_their_names_and_targets() {
    let outline = |(gpu, names): (u32, &str)| {
        let kernels = String::from_iter(names.chars().map(|name| format!(".entry {name} {{ }}")));
        Outline::of(&format!(".version 8.0 .target sm_{gpu} {kernels}").parse::<Module>().unwrap())
    };
    let old = [(80, "abc"), (90, "abc"), (80, "xy"), (80, "q"), (80, "")].map(outline);
    let new = [(90, ""), (90, "xyz"), (90, "abcd"), (80, "ab"), (80, "r")].map(outline);
    let partners = [Some(3), Some(2), Some(1), None, Some(0)];
    let expected = (0..).map(Some).zip(partners).chain([(None, Some(4))]);
    assert_eq!(pair_modules(&old, &new), Vec::from_iter(expected));
}

/// Calls `change` with the name at `position` in the operands of `statement`, if it has that many.
fn change_name(statement: &mut InstructionStatement, position: usize, change: impl Fn(&mut Name)) {
    let mut passed = 0..;
    statement.instruction.for_each_operand_mut(|operand| {
        operand.for_each_name_mut(&mut |name| {
            if passed.next() == Some(position) {
                change(name);
            }
        });
    });
}

/// Changes one instruction of `body`, and returns the mnemonics of the removed and the added one.
fn mutate(body: &mut Vec<Statement>, rng: &mut Rng) -> Option<Vec<String>> {
    let index = rng.choice(0..body.len())?;
    let Statement::Instruction(mut chosen) = body[index].clone() else { return None };
    let mnemonic = chosen.instruction.view().mnemonic().to_owned();
    let [removed, added] = ['-', '+'].map(|sign| format!("{sign}{mnemonic}"));
    Some(match rng.u8(..4) {
        0 => {
            change_name(&mut chosen, 0, |name| *name = "%added".parse().unwrap());
            body.insert(index + rng.usize(..2), chosen.into());
            body.insert(0, ".reg .b32 %added;".parse().unwrap());
            vec![added]
        }
        1 => {
            body.remove(index);
            vec![removed]
        }
        2 => {
            body[index] = "pmevent 3;".parse().unwrap();
            vec![removed, "+pmevent".to_owned()]
        }
        _ => {
            let Statement::Instruction(earlier) = &body[rng.choice(0..index)?] else { return None };
            let uses = earlier.instruction.view().register_uses();
            let other = uses.iter().find(|used| used.is_written())?.name;
            let is_result = chosen.instruction.view().register_uses().get(1)?.is_written();
            change_name(&mut chosen, 1, |name| *name = other.clone());
            body[index] = Some(chosen.into()).filter(|it| *it != body[index] && !is_result)?;
            vec![removed, added]
        }
    })
}

#[test]
fn builds_that_differ_in_one_instruction_show_just_that() {
    let (mut rng, mut compared) = (Rng::with_seed(30), 0);
    for sample in compiler_output() {
        let old = <Document>::parse(&*sample.source).unwrap();
        let renumbered = |mut module: Module| {
            module = module.normalize().unwrap();
            module.header = old.module().header.clone();
            <Document>::parse(module.to_string()).unwrap()
        };
        assert_eq!(old.diff(&renumbered(old.module().clone())).unwrap(), [], "{}", sample.name);
        for _ in 0..12 {
            let mut module = old.module().clone();
            let function = rng.choice(Vec::from_iter(module.functions_mut())).unwrap();
            let Some(expected) = mutate(&mut function.body.statements, &mut rng) else { continue };
            let lines = shown(&old, &renumbered(module));
            let mnemonic = |line: &String| {
                let statement = line[1..].parse::<InstructionStatement>().unwrap();
                format!("{}{}", &line[..1], statement.instruction.view().mnemonic())
            };
            // Renumbering drops the label of a branch that is gone.
            let found = lines.iter().skip(1).filter(|line| !line.ends_with(':')).map(mnemonic);
            assert_eq!(Vec::from_iter(found), expected, "{}: {lines:#?}", sample.name);
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}
