//! Blocks that extend a built-in family or are like one, and blocks that share a module.

use ptx_instructions::{Code, Instruction, InstructionSet, InstructionView, Module, Violation};

mod ld {
    ptx_instructions::ptx_instruction! {
        /// With a wider type.
        extend ld;
        where { also .type = { .u128 }; also .level::prefetch_size = { .L2::512B }; since sm_100 if .L2::512B; }
    }
}

mod cvt {
    ptx_instructions::ptx_instruction! {
        extend cvt;
        cvt.rn.e3m4x2.f32 d, a, b;  as CvtE3m4
        where { check super::accept; }
    }
}

// `red` is itself like `atom`, so this needs the text of both.
mod red {
    ptx_instructions::ptx_instruction! {
        extend red;
        where { also .op = { .mul } if Red; }
    }
}

mod ldp {
    ptx_instructions::ptx_instruction! {
        ldp{.ss}.type d, [a];
        .ss = { .global, .shared::cta };
        .type = { .b16, .f32, .e3m4x2, .u128 };
        where {
            like ldu;
            forbid .type is float & .shared::cta;
            since sm_100 if .type is unsigned & bits(.type) - 64 > 0;
        }
    }
}

fn accept(_: InstructionView<'_>) -> Result<(), Violation> {
    Ok(())
}

ptx_instructions::ptx_instruction_set! {
    enum Newer { Builtin(Instruction), Ld(ld::LdForm), Cvt(cvt::CvtForm), Red(red::RedForm), Ldp(ldp::LdpForm) }
}

fn codes(target: &str, instruction: &str) -> Vec<Code> {
    let text = format!(
        ".version 9.0 .target {target} .entry k() {{ .reg .b64 a; .reg .f32 x; .reg .b16 h; {instruction} }}"
    );
    text.parse::<Module<Newer>>().unwrap().check().iter().map(|found| found.code).collect()
}

#[test]
fn a_new_value_has_the_rules_and_the_meaning_of_its_family() {
    let load = "ld.global.L2::512B.f32 x, [a];";
    assert_eq!(codes("sm_100", load), []);
    assert_eq!(codes("sm_90", load), [Code::NeedsTarget]);
    assert_eq!(codes("sm_100", "ld.shared.L2::512B.f32 x, [a];").len(), 1);
    assert_eq!(codes("sm_100", "ld.global.L2::512B.f32 h, [a];"), [Code::OperandType]);

    let load: Newer = load.parse().unwrap();
    assert!(matches!(load, Newer::Ld(_)) && load.view().is_removable());
    assert!(matches!("ld.f32 x, [a];".parse().unwrap(), Newer::Builtin(_)));
    assert_eq!(ld::Type::U128.as_str(), ".u128");
}

#[test]
fn a_new_form_joins_its_family() {
    let convert: Newer = "cvt.rn.e3m4x2.f32 h, x, x;".parse().unwrap();
    assert!(convert.as_form::<cvt::CvtE3m4>().is_some() && convert.view().is_removable());
    assert_eq!(codes("sm_100", "cvt.rn.e3m4x2.f32 h, x, x;"), []);
}

#[test]
fn a_block_has_the_rules_and_the_meaning_of_the_sibling_that_it_names() {
    assert_eq!(codes("sm_90", "ldp.global.b16 x, [a]; ldp.shared::cta.b16 h, [a];"), []);
    assert_eq!(codes("sm_90", "ldp.global.f32 h, [a];"), [Code::OperandType]);
    assert!("ldp.f32 x, [a];".parse::<Newer>().unwrap().view().is_removable());

    assert_eq!(codes("sm_90", "red.cluster.global.mul.f32 [a], x;"), []);
    assert_eq!(codes("sm_80", "red.cluster.global.mul.f32 [a], x;"), [Code::NeedsTarget]);
}

#[test]
fn a_kind_of_type_covers_types_newer_than_the_library() {
    for load in ["ldp.shared::cta.f32 x, [a];", "ldp.shared::cta.e3m4x2 h, [a];"] {
        assert_eq!(codes("sm_90", load), [Code::InvalidCombination]);
    }
    assert_eq!(codes("sm_90", ".reg .b128 q; ldp.u128 q, [a];"), [Code::NeedsTarget]);
}

#[test]
fn two_blocks_share_a_module_although_both_have_a_type() {
    ptx_instructions::ptx_instruction! { frob.type d, a; .type = { .b32, .b64 }; }
    ptx_instructions::ptx_instruction! {
        twiddle.type d, a;
        .type = { .f32 };
        where { d: .e3m4x4; }
    }
    assert_eq!("frob.b64 d, a;".parse::<FrobType>().unwrap().type_.as_str(), ".b64");
    let errors = |register: &str| {
        let text = format!(
            ".version 9.0 .target sm_90 .entry k() {{ .reg .f32 x; .reg {register} d; twiddle.f32 d, x; }}"
        );
        text.parse::<Module<TwiddleForm>>().unwrap().check().len()
    };
    assert_eq!((errors(".b32"), errors(".b64")), (0, 1));
}

#[test]
fn a_bare_paste_takes_a_selector_of_too_wide_a_range() {
    ptx_instructions::ptx_instruction! {
        vadd4.u32 d, a{.asel};
        .asel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };
           .asel defaults to .b3210
        where { allow pasted_prose; }
    }
    let text = ".version 9.0 .target sm_90 .entry k() { .reg .u32 x; vadd4.u32 x, x.b7654; }";
    let module: Module<Vadd4U32Form> = text.parse().unwrap();
    assert!(module.to_string().contains("x.b7654"));
    assert_eq!(module.check(), []);
}
