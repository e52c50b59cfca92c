//! Modifiers that must agree throughout a function.

use crate::Module;

fn messages(kernels: &[&[u8]]) -> Vec<String> {
    let mut text = ".version 9.5 .target sm_100a .address_size 64\n".to_owned();
    for (index, groups) in kernels.iter().enumerate() {
        text += &format!(".entry k{index}() {{ .reg .b32 %r;\n");
        for group in *groups {
            text += &format!("tcgen05.shift.cta_group::{group}.down [%r];\n");
        }
        text += "}\n";
    }
    let diagnostics = <Module>::parse_and_check(&text).diagnostics;
    diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
}

#[test]
fn mixed_cta_groups_are_reported_once() {
    let expected = "a kernel cannot use both `.cta_group::1` and `.cta_group::2`";
    assert_eq!(messages(&[&[1, 1, 2, 1, 2]]), [expected]);
}

#[test]
fn each_kernel_chooses_its_own_cta_group() {
    assert_eq!(messages(&[&[1, 1], &[2, 2]]), [""; 0]);
}
