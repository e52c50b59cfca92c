//! Random edits that mean nothing leave the program as it was.

use fastrand::Rng;
use ptx_instructions::{Document, Module, Statement};
use ptx_workspace::corpus::{Sample, compiler_output};
use ptx_workspace::cubin;

use crate::documents::renamed;
use crate::{assembled, assert_valid};

fn scrambled(sample: &Sample, rng: &mut Rng) -> Document {
    let document = <Document>::parse(&*sample.source).unwrap();
    let mut editor = document.edit();
    for statement in document.module().functions().flat_map(|function| function.body.flattened()) {
        let Statement::Instruction(statement) = statement else { continue };
        let edit = match rng.u8(..12) {
            0 => editor.replace(statement, &statement.instruction),
            1 => editor.replace_statement(statement, statement),
            2 => editor.replace_statement(statement, format!("{statement} // the same")),
            3 => editor.insert_before(statement, "/* nothing */"),
            4 => editor.insert_after(statement, "// nothing"),
            5 => editor.insert_guarded_before(statement, ""),
            6 => editor.replace(statement, format!("/* */ {}", statement.instruction)),
            _ => Ok(()),
        };
        edit.unwrap_or_else(|error| panic!("{}: {error}", sample.name));
    }
    let edited = editor.finish().unwrap_or_else(|error| panic!("{}: {error}", sample.name));
    if rng.bool() { renamed(&edited).0 } else { edited }
}

#[test]
fn the_normal_form_stays_the_same() {
    let normal = |module: &Module| module.clone().normalize().unwrap().to_string();
    let mut rng = Rng::with_seed(18);
    for sample in compiler_output() {
        let (original, edited) =
            (<Document>::parse(&*sample.source).unwrap(), scrambled(&sample, &mut rng));
        assert!(edited.as_bytes() != original.as_bytes(), "{}", sample.name);
        assert_valid(edited.module(), &sample.name);
        assert!(normal(edited.module()) == normal(original.module()), "{}", sample.name);
    }
}

#[test]
#[ignore = "needs ptxas"]
fn the_machine_code_stays_the_same() {
    let mut rng = Rng::with_seed(19);
    for sample in compiler_output() {
        let code = |text: &[u8]| {
            let mut sections = cubin::sections(&assembled(text, &sample));
            sections.retain(|name, _| name.starts_with(".text."));
            sections
        };
        let before = code(&sample.source);
        for _ in 0..2 {
            assert!(before == code(scrambled(&sample, &mut rng).as_bytes()), "{}", sample.name);
        }
    }
}
