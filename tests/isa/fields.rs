//! A field never claims what the text does not say.

use ptx_instructions::isa::{cp_async, cvt};
use ptx_instructions::{Instruction, InstructionSet};

/// The manual's words for the operands that `text` has.
fn operand_names(text: &str) -> String {
    let instruction: Instruction = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    instruction.view().operands().iter().map(|operand| operand.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_hint_claims_the_last_operand() {
    let copy: cp_async::CpAsyncCa =
        "cp.async.ca.shared.global.L2::cache_hint [d], [s], 16, %rd1;".parse().unwrap();
    assert_eq!(copy.cache_policy.unwrap().to_string(), "%rd1");
    assert_eq!(copy.src_size_or_ignore_src, None);
}

#[test]
fn modifiers_tell_which_optional_operand_is_present() {
    let load = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes";
    let store = "cp.async.bulk.global.shared::cta.bulk_group";
    for (text, last) in [
        (format!("{load}.multicast::cluster [d], [s], 16, [m], x;"), "ctaMask"),
        (format!("{load}.L2::cache_hint [d], [s], 16, [m], x;"), "cache_policy"),
        (format!("{store}.cp_mask [d], [s], 16, x;"), "byteMask"),
        (format!("{store}.L2::cache_hint [d], [s], 16, x;"), "cache_policy"),
        (
            "mbarrier.arrive.shared::cluster.multicast::cluster::32b.b64 _, [m], x;".into(),
            "ctaMask",
        ),
        ("mbarrier.arrive.shared::cluster.b64 _, [m], x;".into(), "count"),
        ("tex.2d.v4.f32.f32 {r, g, b, a}, [t, {x, y}], {i, j};".into(), "e"),
        ("tex.2d.v4.f32.f32 {r, g, b, a}, [t, {x, y}], 0f3F800000;".into(), "e-or-f"),
    ] {
        assert_eq!(operand_names(&text).rsplit(' ').next(), Some(last), "{text}");
    }
}

#[test]
fn forms_that_text_cannot_tell_apart_share_neutral_fields() {
    for source in ["%r1", "%tid.x", "table", "table+4", "kernel"] {
        assert_eq!(operand_names(&format!("mov.u32 d, {source};")), "d a");
    }
}

#[test]
fn types_keep_their_order() {
    let conversion: cvt::CvtForm = "cvt.f32.rn.s32 d, a;".parse().unwrap();
    let view = conversion.view();
    assert_eq!((view.modifier(".dtype"), view.modifier(".atype")), (Some(".f32"), Some(".s32")));
}

#[test]
fn overrides_claim_the_operands_before_the_coordinates() {
    let head = "cp.async.bulk.prefetch.tensor.2d.L2.global.override::global_address";
    for (rest, names) in [
        (" [m, g, {x, y}];", "tensorMap gAddrToOverride tensorCoords"),
        (
            ".override::global_dim_stride [m, g, {w, h}, {l}, u, {x, y}];",
            "tensorMap gAddrToOverride tensorSize lowerStride upperStride tensorCoords",
        ),
    ] {
        assert_eq!(operand_names(&format!("{head}{rest}")), names);
    }
}

#[test]
fn an_address_may_lack_its_brackets_only_where_ptxas_allows_it() {
    let head = "cp.async.bulk.tensor.1d.shared::cta.global.mbarrier::complete_tx::bytes";
    let copy: Instruction = format!("{head} d, [m, {{x}}], b+8;").parse().unwrap();
    assert_eq!(copy.to_string(), format!("{head} d, [m, {{x}}], b+8;"));
    assert!("mbarrier.inval.b64 b;".parse::<Instruction>().is_err());
}

#[test]
fn labels_of_every_length_keep_their_names() {
    use ptx_instructions::Statement;
    for length in 1..20 {
        let label = format!("${}", "L".repeat(length));
        let body = format!("{label}: bra {label}; {label}x: .branchtargets {label};{:20}", "");
        let text = format!(".version 8.0 .target sm_80 .entry k {{ {body} }}");
        let module = ptx_instructions::parse_ptx(text).unwrap();
        let [Statement::Label(own), Statement::Instruction(branch), Statement::BranchTargets(_)] =
            &module.function("k").unwrap().body.statements[..]
        else {
            panic!("{module}");
        };
        assert_eq!(own.name.as_str(), label);
        assert_eq!(branch.to_string(), format!("bra {label};"));
    }
}
