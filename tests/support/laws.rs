//! What holds for any input. The fuzz targets include this file, so it stands alone.

use std::collections::HashSet;
use std::io::Cursor;

use ptx_instructions::check::CheckOptions;
use ptx_instructions::diagnostics::decode;
use ptx_instructions::lex::PtxUnparser;
use ptx_instructions::limits::MAX_DIAGNOSTICS;
use ptx_instructions::source::binary::Reader;
use ptx_instructions::source::inline::{SourceLanguage, SourceOptions, check_source};
use ptx_instructions::{
    Diagnostic, Document, Instruction, InstructionSet, MessageFormat, Module, Renderer, parse_ptx,
};

/// Puts `text` through the whole library, and returns its diagnostics.
pub fn hold_for_text(text: &[u8]) -> Vec<Diagnostic> {
    let diagnosed = Module::parse_and_check(text);
    hold_for_diagnostics(text, &diagnosed.diagnostics);
    // Spans all compare equal, but they show in `Debug`.
    let [streamed, whole] =
        [&<Module>::check_text_with(text, &Default::default()).diagnostics, &diagnosed.diagnostics]
            .map(|all| format!("{all:?}"));
    assert_eq!(streamed, whole, "checking without a tree finds something else");
    match <Document>::parse(text) {
        Ok(document) => {
            let module = document.module();
            assert!(diagnosed.module.as_ref() == Some(module), "recovery changes the tree");
            let is_valid = hold_for_module(module);
            assert_eq!(is_valid, diagnosed.is_valid(), "the tree and its text differ in verdict");
            hold_for_document(&document, is_valid);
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
    let decoded = decode(text);
    for diagnostic in diagnostics {
        let mut spans = diagnostic.notes.iter().map(|note| note.span).chain([diagnostic.span]);
        assert!(spans.all(|span| decoded.get(span.range()).is_some()), "{diagnostic:?} is outside");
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
    hold_for_analyses(module, is_valid);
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

/// An edit of an invalid module may be refused. One that is made changes no more than it should.
fn hold_for_document(document: &Document, is_valid: bool) {
    let mut editor = document.edit();
    for instruction in document.module().instructions() {
        editor.insert_after(instruction, "bar.sync 13;").expect("an instruction is an anchor");
    }
    match editor.finish() {
        Ok(edited) => {
            let mark: Instruction = "bar.sync 13;".parse().expect("it is an instruction");
            let [(old, old_marks), (new, new_marks)] = [document, &edited].map(|each| {
                each.module().instructions().partition::<Vec<_>, _>(|it| it.instruction != mark)
            });
            assert!(old == new, "an insertion changes other instructions");
            assert_eq!(new_marks.len(), old.len() + 2 * old_marks.len());
        }
        Err(error) => assert!(!is_valid, "a harmless insertion is refused: {error}"),
    }

    let Ok(renamed) = document.rename(|old| format!("{}_$", old.name).parse().ok()) else { return };
    assert!(!is_valid || first_error(renamed.module()).is_none(), "renaming breaks a valid module");
    let heads = |document: &Document| {
        let views = document.module().instructions().map(|it| it.instruction.view());
        Vec::from_iter(views.map(|view| (view.opcode(), view.values().count())))
    };
    assert_eq!(heads(&renamed), heads(document));
}

/// The analyses end on any module, and the passes keep a valid one valid.
fn hold_for_analyses(module: &Module, is_valid: bool) {
    for function in module.resolve().unwrap_or_default() {
        let graph = function.graph();
        let (dominators, loops) = (graph.dominators(), graph.loops());
        for each in loops.iter().filter(|each| each.is_reducible()) {
            let is_dominated = |&latch| dominators.dominates(each.header(), latch);
            assert!(each.latches().iter().all(is_dominated), "a loop has a second entry");
        }
        drop((graph.post_dominators(), graph.liveness(), graph.def_use()));
    }
    let gpu = module.header.architecture().into_iter();
    let options = gpu.fold(CheckOptions::default().with_lints(true), CheckOptions::with_arch);
    assert!(module.check_with(&options).len() <= MAX_DIAGNOSTICS);
    if let Ok(normal) = module.clone().normalize() {
        assert_reads_back(&normal, &normal.to_string());
        assert!(!is_valid || first_error(&normal).is_none(), "normalising breaks a valid module");
    }
}

/// Scans `file` and reads each entry. Returns the number of those that could be read.
pub fn hold_for_binary(file: &[u8]) -> usize {
    let mut reader = Reader::new(Cursor::new(file));
    let Ok(contents) = reader.scan() else { return 0 };
    let labels =
        HashSet::<_>::from_iter(contents.entries().map(|entry| (entry.kind, entry.label())));
    assert_eq!(labels.len(), contents.entries().count(), "two entries share a label");
    assert!(labels.iter().all(|(_, label)| !label.contains(['/', '\\', '\0'])));
    // A few bytes can declare a gigabyte, which is slow but no fault.
    let small = contents.entries().filter(|entry| entry.size < 1 << 24);
    let read = small.filter_map(|entry| Some((entry, reader.read(entry).ok()?)));
    read.inspect(|(entry, data)| assert!(data.len() as u64 <= entry.size)).count()
}

/// Checks `source` as C++ and as Rust.
pub fn hold_for_source(source: &[u8]) {
    let target = "sm_90a".parse().expect("it is a target");
    for options in [
        SourceOptions::new(SourceLanguage::Cpp),
        SourceOptions::new(SourceLanguage::Cpp).with_target(target),
        SourceOptions::new(SourceLanguage::Rust),
    ] {
        let report = check_source::<Instruction>(source, &options);
        hold_for_diagnostics(source, &report.diagnostics);
        assert!(report.statements.iter().all(|each| source.get(each.span.range()).is_some()));
    }
}
