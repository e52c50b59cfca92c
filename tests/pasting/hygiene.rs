//! Generated code means the same whatever names surround it.

use crate::laws::round_trips;

#[no_implicit_prelude]
mod prelude_names {
    ::ptx_instructions::ptx_instruction! {
        frob.vec{.option}.result.string{.box}{.some}{.self}{.span}.clone d{, type}, (crate), [fn];
        .vec = { .box, .self, .crate, .async, .Self, .ALL };
        .option = { .some_thing, .none_at_all };
        .result = { .ok, .err };
        .string = { .new, .from };
        .box = { .super };
        .clone = { .debug };
        where { name Frob; }
    }
}

#[test]
fn sets_and_members_may_have_rusts_own_names() {
    use prelude_names as names;
    let frob: names::Frob =
        round_trips("frob.async.some_thing.ok.new.super.span.debug d, t, (c), [f];");
    assert_eq!((frob.vec, frob.option), (names::Vec::Async, Some(names::Option::SomeThing)));
    assert_eq!((frob.box_, frob.self_, frob.span_), (Some(names::Box::Super), false, true));
    assert_eq!((frob.crate_.len(), frob.fn_.to_string()), (1, "[f]".to_owned()));
    assert_eq!(names::Vec::Self_.as_str(), ".self");
}

macro_rules! unary {
    ($opcode:ident, $lanes:literal, $($member:ident),+) => {
        ptx_instructions::ptx_instruction! {
            $opcode.width d, $lanes;
            .width = { $(.$member),+ };
        }
    };
}

#[test]
fn a_block_may_come_from_another_macro() {
    unary!(frob, 4, b32, b64);
    assert_eq!(round_trips::<FrobWidth>("frob.b64 d, 4;").width, Width::B64);
}

#[test]
fn invocations_may_share_a_module_or_be_included() {
    mod both {
        include!("included.in");
        ptx_instructions::ptx_instruction! {
            /// A comment with three slashes.
            twiddle.mode d;
            .mode = { .fast };
        }
    }
    round_trips::<both::FrobSpeed>("frob.slow d;");
    round_trips::<both::TwiddleForm>("twiddle.fast d;");
}

#[test]
fn the_core_and_the_macros_suffice() {
    ptx_macros::ptx_instruction! { frob.b32 d; }
    ptx_macros::ptx_instruction_set! {
        enum Private { Frob(FrobB32Form) }
    }
    let text = ".version 8.0 .target sm_80 .entry k() { .reg .b32 r; frob.b32 r; }";
    let module = ptx_core::Module::<Private>::parse_bytes(text).unwrap();
    assert_eq!(module.check(), []);
    assert!(ptx_core::Module::<Private>::parse_bytes(text.replace("frob", "not")).is_err());
}
