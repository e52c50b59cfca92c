//! The messages as users read them. `INSTA_UPDATE=always cargo test --test diagnostics` renews them.

use std::fs;

use ptx_instructions::Renderer;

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
