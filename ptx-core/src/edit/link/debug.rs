//! Keeping the line information of several modules.

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::CollectVec;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::edit::strip::remove_debug_option;
use crate::edit::targets::targets;
use crate::lex::name::Name;
use crate::tree::debug::{CodeBlock, DebugSymbol, File, IntermediateSource, Loc};
use crate::tree::header::TargetOption;
use crate::tree::module::{Item, Module};
use crate::tree::section::{Data, DataWidth, Section, SectionEntry};
use crate::tree::statement::Statement;
use crate::tree::text::SectionName;

const STRINGS: &str = ".debug_str";

fn locs<I>(module: &Module<I>) -> impl Iterator<Item = &Loc> {
    let statements = module.functions().flat_map(|function| function.body.flattened());
    statements.filter_map(|statement| match statement {
        Statement::Loc(loc) => Some(loc),
        _ => None,
    })
}

/// Drops the option `debug` and the DWARF data, and returns a warning if there was either.
///
/// `.debug_str` stays, and so does any other section that a `.loc` refers to.
pub(super) fn drop_dwarf<I>(module: &mut Module<I>) -> Option<Diagnostic> {
    let inlinings = locs(module).filter_map(|loc| loc.inlining.as_ref());
    let referred: HashSet<_> = inlinings.map(|inlining| inlining.function_name.clone()).collect();
    let is_kept = |item: &Item<I>| match item {
        Item::Section(section) => {
            section.name.as_str() == STRINGS
                || referred.contains(&DebugSymbol::Section(section.name.clone()))
                || labels(section).any(|name| referred.contains(&DebugSymbol::Name(name.clone())))
        }
        other => !matches!(other, Item::Dwarf(_)),
    };
    // Compilers write empty sections, in which nothing is lost.
    let is_empty = |item: &Item<I>| matches!(item, Item::Section(it) if it.entries.is_empty());
    let data = module.items.iter().find(|item| !is_kept(item) && !is_empty(item));
    let option = targets(module).find(|it| it.entries.contains(&TargetOption::Debug.into()));
    let lost = match option {
        Some(target) => Some((
            target.span,
            "the option `debug` and the DWARF data are dropped, so `ptxas` will optimise",
        )),
        None => data.map(|item| (item.span(), "the DWARF data is dropped")),
    };
    module.items.retain(is_kept);
    remove_debug_option(module);
    let help = "it describes one module as a whole; only line information stays";
    lost.map(|(span, message)| Diagnostic::warning(Code::Dropped, span, message).with_help(help))
}

pub(super) fn labels(section: &Section) -> impl Iterator<Item = &Name> {
    section.entries.iter().filter_map(|entry| match entry {
        SectionEntry::Label(label) => Some(&label.name),
        SectionEntry::Data(_) => None,
    })
}

/// Takes the files, sections and embedded source out of the modules, and returns them merged.
pub(super) fn merge<I>(modules: &mut [Module<I>]) -> Vec<Item<I>> {
    let mut merged = Merged::default();
    modules.iter_mut().for_each(|module| merged.add(module));
    let Merged { files, sections, code_blocks, .. } = merged;
    let source = (!code_blocks.is_empty()).then(|| IntermediateSource::new(code_blocks).into());
    let sections = sections.into_iter().map(|(section, _)| section.into());
    files.into_iter().map(Item::File).chain(sections).chain(source).collect_vec()
}

#[derive(Default)]
struct Merged {
    files: Vec<File>,
    /// The index that each file has got. The key has the index 0.
    file_indices: HashMap<File, u32>,
    last_file_index: u32,
    /// Each section, and its size in bytes.
    sections: Vec<(Section, u64)>,
    section_positions: HashMap<SectionName, usize>,
    code_blocks: Vec<CodeBlock>,
}

impl Merged {
    fn add<I>(&mut self, module: &mut Module<I>) {
        let (mut indices, mut sections, mut code_blocks) = (HashMap::default(), vec![], vec![]);
        for item in std::mem::take(&mut module.items) {
            match item {
                Item::File(file) => _ = indices.insert(file.index, self.add_file(file)),
                Item::Section(section) => sections.push(section),
                Item::IntermediateSource(source) => code_blocks.extend(source.blocks),
                other => module.items.push(other),
            }
        }
        // A `.loc` may name a file that is not declared. It must not come to mean another module's.
        let mut renumber = |file: &mut u32| {
            *file = *indices.entry(*file).or_insert_with(|| next(&mut self.last_file_index));
        };
        // An offset into a section now skips what the earlier modules have there.
        let shift = |symbol: &DebugSymbol, offset: &mut u64| {
            if let DebugSymbol::Section(name) = symbol
                && let Some(&position) = self.section_positions.get(name)
            {
                *offset = offset.wrapping_add(self.sections[position].1);
            }
        };
        for statement in module.functions_mut().flat_map(|function| function.body.flattened_mut()) {
            match statement {
                Statement::Loc(Loc { position, inlining, .. }) => {
                    renumber(&mut position.file);
                    if let Some(inlining) = inlining {
                        renumber(&mut inlining.inlined_at.file);
                        shift(&inlining.function_name, &mut inlining.offset);
                    }
                }
                Statement::LocIntermediate(loc) => renumber(&mut loc.position.file),
                _ => {}
            }
        }
        code_blocks.iter_mut().for_each(|block| renumber(&mut block.file));
        for entry in sections.iter_mut().flat_map(|section| &mut section.entries) {
            if let SectionEntry::Data(Data::Address { symbol, offset, .. }) = entry {
                shift(symbol, offset);
            }
        }
        self.code_blocks.append(&mut code_blocks);
        sections.into_iter().for_each(|section| self.add_section(section));
    }

    fn add_file(&mut self, file: File) -> u32 {
        *self.file_indices.entry(File { index: 0, ..file.clone() }).or_insert_with(|| {
            let index = next(&mut self.last_file_index);
            self.files.push(File { index, ..file });
            index
        })
    }

    fn add_section(&mut self, section: Section) {
        let position = *self.section_positions.entry(section.name.clone()).or_insert_with(|| {
            self.sections.push((Section::new(section.name), 0));
            self.sections.len() - 1
        });
        let (merged, size) = &mut self.sections[position];
        for mut entry in section.entries {
            if let SectionEntry::Data(data) = &entry {
                *size += size_of_data(data) as u64;
            }
            if !merged.entries.last_mut().is_some_and(|last| last.absorb(&mut entry)) {
                merged.entries.push(entry);
            }
        }
    }
}

fn next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter
}

fn size_of_data(data: &Data) -> usize {
    match data {
        Data::B8(values) => size_of_val(&values[..]),
        Data::B16(values) => size_of_val(&values[..]),
        Data::B32(values) => size_of_val(&values[..]),
        Data::B64(values) => size_of_val(&values[..]),
        Data::Address { width, .. } | Data::Difference { width, .. } => match width {
            DataWidth::B32 => size_of::<u32>(),
            DataWidth::B64 => size_of::<u64>(),
        },
    }
}
