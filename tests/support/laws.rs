//! What holds for any input. The fuzz targets include this file, so it stands alone.

use ptx_instructions::limits::MAX_DIAGNOSTICS;
use ptx_instructions::{
    Diagnostic, Document, MessageFormat, Module, PtxUnparser, Renderer, parse_ptx,
};

/// Puts `text` through the whole library, and returns its diagnostics.
pub fn hold_for_text(text: &[u8]) -> Vec<Diagnostic> {
    let diagnosed = Module::parse_and_check(text);
    hold_for_diagnostics(text, &diagnosed.diagnostics);
    // Spans all compare equal, but they show in `Debug`.
    let [streamed, whole] =
        [&<Module>::check_text(text), &diagnosed.diagnostics].map(|all| format!("{all:?}"));
    assert_eq!(streamed, whole, "checking without a tree finds something else");
    match <Document>::parse(text) {
        Ok(document) => {
            let module = document.module();
            assert!(diagnosed.module.as_ref() == Some(module), "recovery changes the tree");
            let is_valid = hold_for_module(module);
            assert_eq!(is_valid, diagnosed.is_valid(), "the tree and its text differ in verdict");
            hold_for_document(&document);
        }
        Err(error) => {
            assert!(diagnosed.module.is_none() && !diagnosed.is_valid(), "recovery hides {error}");
        }
    }
    diagnosed.diagnostics
}

/// Reads `json`, and tells whether it is a module.
pub fn hold_for_json(json: &[u8]) -> bool {
    let read = Module::from_json(json);
    match &read {
        Ok(module) => _ = hold_for_module(module),
        Err(error) => assert_fit_to_show(error.message(), 1),
    }
    read.is_ok()
}

fn hold_for_diagnostics(text: &[u8], diagnostics: &[Diagnostic]) {
    assert!(diagnostics.len() <= MAX_DIAGNOSTICS);
    for diagnostic in diagnostics {
        let mut spans = diagnostic.notes.iter().map(|note| note.span).chain([diagnostic.span]);
        assert!(spans.all(|span| text.get(span.range()).is_some()), "{diagnostic:?} is outside");
    }
    for format in [MessageFormat::Human, MessageFormat::Short, MessageFormat::Json] {
        let shown = Renderer::new(format).render("input.ptx", text, diagnostics);
        assert_fit_to_show(&shown, diagnostics.len());
        assert!(format == MessageFormat::Human || shown.lines().count() == diagnostics.len());
    }
}

fn assert_fit_to_show(shown: &str, messages: usize) {
    const LONGEST_MESSAGE: usize = 8000;
    assert!(shown.len() <= messages * LONGEST_MESSAGE, "a message grows with the input");
    assert!(!shown.contains(|each: char| each.is_control() && each != '\n'), "{shown:?}");
}

/// Tells whether the module is valid.
fn hold_for_module(module: &Module) -> bool {
    let printed = module.to_string();
    assert_reads_back(module, &printed);
    assert!(module.to_tokens().iter().collect::<String>() == printed, "the tokens differ");
    let stored = Module::from_json(module.to_json()).expect("the JSON reads back");
    assert!(stored == *module, "the JSON reads back as another tree");

    let is_valid = first_error(module).is_none();
    let needs = module.requirements();
    assert!(needs.targets().all(|target| needs.version_for(target) >= Some(needs.version())));
    if let Ok(info) = module.info() {
        assert_eq!(info.kernels.len(), module.kernels().count());
    }
    if let Some(kernel) = module.kernels().last()
        && let Ok(part) = module.extract(kernel.name().as_str())
    {
        assert_reads_back(&part, &part.to_string());
        if is_valid {
            assert_eq!(first_error(&part), None, "extraction breaks a valid module");
        }
    }
    is_valid
}

fn assert_reads_back(module: &Module, printed: &str) {
    let parsed = parse_ptx(printed).expect("the printed text parses");
    assert!(parsed == *module, "the printed text is another tree");
}

fn first_error(module: &Module) -> Option<Diagnostic> {
    module.check().into_iter().find(Diagnostic::is_error)
}

/// An edit may be refused. One that is made changes no more than it should.
fn hold_for_document(document: &Document) {
    let count = |document: &Document| document.module().instructions().count();
    let mut editor = document.edit();
    for instruction in document.module().instructions() {
        editor.insert_after(instruction, "brkpt;").expect("an instruction is an anchor");
    }
    if let Ok(edited) = editor.finish() {
        assert_eq!(count(&edited), 2 * count(document));
    }
    if let Ok(renamed) = document.rename(|old| format!("{}_$", old.name).parse().ok()) {
        assert_eq!(count(&renamed), count(document));
    }
}
