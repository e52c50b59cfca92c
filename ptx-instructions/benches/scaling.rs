//! Peak heap, and what ten times the input costs in time and memory.
//!
//! This is apart from `speed` because counting allocations slows them down.

mod common;

use std::collections::HashSet;
use std::error::Error;
use std::ops::Range;

use common::seconds;
use peak_alloc::PeakAlloc;
use ptx_instructions::edit::NewVersion;
use ptx_instructions::visit::VisitMut;
use ptx_instructions::{
    Document, EditError, Instruction, Item, Module, Name, ScalarType, parse_ptx,
};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn peak_bytes<T>(work: impl FnOnce() -> T) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    drop(work());
    (HEAP.peak_usage() - before) as f64
}

/// Adds a suffix to each of some names.
struct Suffix<'a>(&'a HashSet<Name>, usize);

impl VisitMut<Instruction> for Suffix<'_> {
    fn visit_name(&mut self, name: &mut Name) {
        if self.0.contains(name) {
            *name = Name::new(&format!("{name}_copy{}", self.1)).expect("a longer name is a name");
        }
    }
}

/// The module's functions and variables once for each number, with that number in their names.
fn repeated(module: &Module, numbers: Range<usize>) -> String {
    let variables = module
        .variables()
        .flat_map(|variable| &variable.declarators)
        .map(|declarator| &declarator.name);
    let names =
        module.functions().map(|function| function.name()).chain(variables).cloned().collect();
    let mut all = module.clone();
    all.items.retain(|item| matches!(item, Item::File(_)));
    for number in numbers {
        let mut copy = module.clone();
        Suffix(&names, number).visit_module(&mut copy);
        all.items.extend(copy.items.into_iter().filter(|item| {
            matches!(item, Item::Function(_) | Item::Prototype(_) | Item::Variable(_))
        }));
    }
    all.to_string()
}

fn edit_every_load(text: &str) -> Result<Document, EditError> {
    let document = Document::parse(text).expect("printed text parses");
    let mut editor = document.edit();
    for statement in document.module().instructions() {
        if matches!(statement.instruction, Instruction::Ld(_)) {
            let register = editor.fresh_register(statement, ScalarType::U32)?;
            editor.insert_before(statement, format!("mov.u32 {register}, %clock;"))?;
        }
    }
    editor.finish()
}

/// A job, its seconds and its peak heap.
type Cost = (&'static str, f64, f64);

fn costs(original: &Module, copies: usize) -> Result<Vec<Cost>, Box<dyn Error>> {
    let text = &repeated(original, 0..copies);
    let (module, document) = (parse_ptx(text)?, <Document>::parse(text.as_str())?);
    let other = parse_ptx(repeated(original, copies..2 * copies))?;
    let json = module.to_json();
    let link = || Module::link([module.clone(), other.clone()]);
    let retarget = || document.retarget(NewVersion::Lowest, None);
    let normalize = || module.clone().normalize();
    // A job that fails would end early, and look quick.
    drop((edit_every_load(text)?, link()?, retarget()?, normalize()?));
    let jobs: [(&str, &dyn Fn()); _] = [
        ("parse", &|| drop(parse_ptx(text))),
        ("check", &|| drop(<Module>::parse_and_check(text))),
        ("print", &|| drop(module.to_string())),
        ("to JSON", &|| drop(module.to_json())),
        ("from JSON", &|| drop(<Module>::from_json(&json))),
        ("edit", &|| drop(edit_every_load(text))),
        ("link", &|| drop(link())),
        ("retarget", &|| drop(retarget())),
        ("normalize", &|| drop(normalize())),
        ("strip", &|| module.clone().strip_debug()),
    ];
    Ok(jobs.map(|(name, job)| (name, seconds(job), peak_bytes(job))).into())
}

fn main() -> Result<(), Box<dyn Error>> {
    for path in common::files() {
        let source = std::fs::read(&path)?;
        let per_byte = peak_bytes(|| parse_ptx(&source)) / source.len() as f64;
        println!("{}: a parse peaks at {per_byte:.2} bytes per input byte", path.display());
        let module = parse_ptx(&source)?;
        let (once, tenfold) = (costs(&module, 1)?, costs(&module, 10)?);
        for ((job, time, bytes), (_, more_time, more_bytes)) in once.into_iter().zip(tenfold) {
            let (milliseconds, time, bytes) = (time * 1e3, more_time / time, more_bytes / bytes);
            println!(
                "  {job:<10} {milliseconds:>7.1} ms; ten times the input: {time:.1}x the time, {bytes:.1}x the memory"
            );
        }
    }
    Ok(())
}
