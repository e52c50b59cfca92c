//! The messages as users read them. `INSTA_UPDATE=always cargo test --test diagnostics` renews them.

use std::fs;

use ptx_instructions::check::CheckOptions;
use ptx_instructions::{Module, Renderer};

use crate::diagnose;

fn render_folder(folder: &str) -> String {
    let folder = format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut rendered = String::new();
    for path in paths {
        let name = path.file_name().unwrap().to_str().unwrap();
        let text = fs::read(&path).unwrap();
        let diagnostics = diagnose(&text);
        assert!(!diagnostics.is_empty(), "{name} passes");
        rendered += &Renderer::default().render(name, &text, &diagnostics);
    }
    rendered
}

#[test]
fn rejected_cases() {
    insta::assert_snapshot!(render_folder("data/cases/reject"));
}

#[test]
fn module_mistakes() {
    insta::assert_snapshot!(render_folder("diagnostics/mistakes"));
}

#[test]
fn common_slips() {
    insta::assert_snapshot!(render_folder("data/messages"));
}

#[test]
fn modules_that_do_not_fit_the_machine() {
    let mut rendered = String::new();
    for (arch, cuda, text) in [
        ("sm_86", "12.4", ".version 8.8\n.target sm_90\n.address_size 64\n.entry k { ret; }"),
        (
            "sm_90",
            "12.0",
            ".version 8.3\n.target sm_90\n.address_size 64\n.entry k { .reg .b128 q; }",
        ),
        (
            "sm_100",
            "13.0",
            ".version 8.0\n.target sm_90a\n.address_size 64\n.entry k { wgmma.fence.sync.aligned; }",
        ),
        (
            "sm_80",
            "13.0",
            ".version 8.0\n.target sm_80\n.address_size 64\n.shared .b8 tile[40000];\n.extern .func missing;\n\
             .func f { st.shared.u8 [tile], 0; }\n\
             .entry k {\n.shared .b8 more[10000];\nst.shared.u8 [more], 0;\ncall f;\ncall missing;\n}",
        ),
    ] {
        let options = CheckOptions::default()
            .with_arch(arch.parse().unwrap())
            .with_cuda(cuda.parse().unwrap());
        let diagnostics = <Module>::check_text_with(text, &options);
        assert!(!diagnostics.is_empty(), "{text}");
        rendered +=
            &Renderer::default().render(&format!("{arch}, CUDA {cuda}"), text, &diagnostics);
    }
    insta::assert_snapshot!(rendered);
}
