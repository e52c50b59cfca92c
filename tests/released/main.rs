//! A client of the release at commit 55b265f. **Never edit this folder**: if it stops compiling or
//! passing, the change breaks users. Additions to the library do not affect it.

#![allow(unused, missing_docs, clippy::all)]

/// Compiles only while a family has these types, with these fields and variants.
///
/// A struct is also a variant of the family's enum. The functions are never called, so they cost
/// type checking and no code generation.
macro_rules! names {
    (
        $module:ident, $set:ident::$variant:ident($family:ident);
        $(struct $form:ident { $($field:ident: $type:ty),* })+
        $(enum $choice:ident { $($value:ident),+ })*
    ) => {
        mod $module {
            use ptx_instructions::isa::$module::{$family, $($form,)+ $($choice,)*};
            use ptx_instructions::{AddressOperand, GeneralOperand, Span, $set};

            type List = std::vec::Vec<GeneralOperand>;

            fn family(family: $family) -> $set {
                $(let _: fn(std::boxed::Box<$form>) -> $family = $family::$form;)+
                $(let _ = [$($choice::$value),+];)*
                $set::$variant(family)
            }

            $(const _: () = {
                fn fields(form: $form) -> Span {
                    $(let _: $type = form.$field;)*
                    form.span
                }
            };)+
        }
    };
}

mod builtin_names;
mod root_names;
mod snippets;
mod where_words;

mod examples {
    pub mod build_vector_add;
    pub mod count_opcodes;
    pub mod custom_instruction;
    pub mod kernel_signatures;
    pub mod probe_global_accesses;
}

use examples::*;
use ptx_instructions::Document;

#[test]
fn the_examples_run() {
    let module = build_vector_add::vector_add().unwrap();
    assert!(module.check().is_empty());
    assert_eq!(count_opcodes::count_opcodes(&module)[0], ("ld".to_owned(), 6));

    let signature = kernel_signatures::signature(&module.info().unwrap().kernels[0]);
    assert!(signature.ends_with("    .u64 c: bytes 16..24\n    .u32 n: bytes 24..28\n"));

    let blended = custom_instruction::without_saturation().unwrap();
    assert!(blended.check().is_empty());
    assert!(blended.to_string().contains("blend.f32 %f0"));

    let text = ".version 8.0 .target sm_80 .address_size 64
        .entry k() { .reg .b64 a; ld.global.b64 a, [a+8]; ld.shared.b64 a, [a]; ret; }";
    let probed = probe_global_accesses::add_probes(&Document::parse(text).unwrap()).unwrap();
    assert!(probed.module().check().is_empty());
    assert_eq!(probed.module().instructions().count(), 6);
}
