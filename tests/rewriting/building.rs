//! The builder of functions.

use ptx_instructions::edit::{BuildError, FunctionBuilder};
use ptx_instructions::isa::mov;
use ptx_instructions::{Instruction, ScalarType};

fn start() -> FunctionBuilder<Instruction> {
    FunctionBuilder::kernel("k".parse().unwrap())
}

#[test]
fn code_is_text_or_a_typed_value_and_a_mistake_adds_nothing() {
    let mut kernel = start();
    let (count, again) = (kernel.register(ScalarType::B32), kernel.label());
    kernel.push(mov::Mov::new(mov::Type::U32, &count, 1)).unwrap();
    assert_eq!(kernel.push("ret;\nmov.u32 a;").unwrap_err().line(), 2);
    kernel.push(format!("{again}: not.b32 {count}, {count}; bra {again}; // spin")).unwrap();
    let expected = "{ .reg .b32 %r<1>; mov.u32 %r0, 1; $L0: not.b32 %r0, %r0; bra $L0; }";
    assert_eq!(kernel.finish().unwrap().body, expected.parse().unwrap());
}

#[test]
fn a_label_that_is_not_placed_once_is_refused() {
    for count in [0, 2] {
        let mut kernel = start();
        let label = kernel.label();
        kernel.push(format!("{label}: ret;").repeat(count)).unwrap();
        assert_eq!(kernel.finish(), Err(BuildError::Misplaced("$L0".parse().unwrap())));
    }
}

#[test]
fn a_name_like_the_builders_own_is_refused() {
    for text in [".reg .f64 %r0;", "mov.b32 %r0, 0;"] {
        let mut kernel = start();
        kernel.register(ScalarType::B32);
        kernel.push(text).unwrap();
        assert_eq!(kernel.finish(), Err(BuildError::Clash("%r0".parse().unwrap())));
    }
}

#[test]
fn what_another_builder_has_handed_out_is_refused() {
    let with_names = || {
        let mut kernel = start();
        let names =
            [kernel.register(ScalarType::B32), kernel.register(ScalarType::Pred), kernel.label()];
        kernel.push(format!("{}:", names[2])).unwrap();
        (kernel, names)
    };
    let (other, [register, predicate, label]) = with_names();
    for text in
        [format!("mov.b32 {register}, 0;"), format!("@{predicate} ret;"), format!("bra {label};")]
    {
        let (mut kernel, mut copy) = (with_names().0, other.clone());
        kernel.push(&text).unwrap();
        assert_eq!(kernel.finish(), Err(BuildError::Foreign), "{text}");
        copy.push(&text).unwrap();
        assert!(!copy.finish().unwrap().to_string().contains("unfinished"));
    }
}
