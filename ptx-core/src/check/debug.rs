//! Debug information: files, locations and sections.

use foldhash::HashMap;

use super::context::Context;
use super::excuses::Excuse;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::lex::name::Name;
use crate::tree::debug::{File, IntermediateSource, Loc, SourcePosition};
use crate::tree::header::TargetOption;
use crate::tree::section::{Data, Dwarf, DwarfLine, Section, SectionEntry};
use crate::vocabulary::releases::gate;
use crate::vocabulary::target::Version;

#[derive(Default)]
pub(super) struct DebugData {
    files: HashMap<u32, Span>,
    /// Each position that a `.loc` has named, with the offset of the first such `.loc`.
    positions: HashMap<SourcePosition, u32>,
    /// The labels of all sections share one scope, apart from every other name.
    labels: HashMap<Name, Span>,
    /// The files that embedded source refers to, which may be declared later.
    embedded_files: Vec<(u32, Span)>,
    has_section: bool,
}

impl DebugData {
    pub fn check_file(&mut self, context: &mut Context<'_>, file: &File) {
        if file.timestamp.is_some() || file.size.is_some() {
            context.require_at(gate!(3, 2), file.span, "a timestamp in `.file`");
        }
        if let Some(earlier) = self.files.insert(file.index, file.span) {
            report_duplicate(context, &format!("file {}", file.index), file.span, earlier);
        }
    }

    pub fn check_loc(&mut self, context: &mut Context<'_>, loc: &Loc) {
        if let Some(inlining) = &loc.inlining
            && !self.positions.contains_key(&inlining.inlined_at)
        {
            let SourcePosition { file, line, column } = inlining.inlined_at;
            let message = format!("`inlined_at` needs an earlier `.loc {file} {line} {column}`");
            context.unless_excused(Excuse::AnySyntaxError, |context| {
                context.error(Code::InvalidDirective, context.find("inlined_at"), message);
            });
        }
        self.positions.entry(loc.position).or_insert(loc.span.start() as u32);
    }

    /// Forgets the `.loc` directives from `offset` on.
    pub fn forget_from(&mut self, offset: usize) {
        self.positions.retain(|_, first| (*first as usize) < offset);
    }

    pub fn check_loc_intermediate(context: &mut Context<'_>) {
        context.require_word(gate!(9, 4), ".loc_intermediate");
    }

    pub fn check_source(&mut self, context: &mut Context<'_>, source: &IntermediateSource) {
        context.require_word(gate!(9, 4), ".nv_intermediate_source_section");
        let blocks = source.blocks.iter();
        self.embedded_files.extend(blocks.map(|block| (block.file, block.span)));
    }

    pub fn check_section(&mut self, context: &mut Context<'_>, section: &Section) {
        self.has_section = true;
        context.require_word(gate!(2, 0), ".section");
        // A section has thousands of entries, and one report of each feature is enough.
        let (mut first_label, mut has_offset, mut has_difference) = (None, false, false);
        for entry in &section.entries {
            match entry {
                SectionEntry::Label(label) => {
                    first_label.get_or_insert(label.span);
                    if let Some(earlier) = self.labels.insert(label.name.clone(), label.span) {
                        report_duplicate(
                            context,
                            &quoted(label.name.as_str()),
                            label.span,
                            earlier,
                        );
                    }
                }
                SectionEntry::Data(Data::Address { offset: 1.., .. }) => has_offset = true,
                SectionEntry::Data(Data::Difference { .. }) => has_difference = true,
                SectionEntry::Data(_) => {}
            }
        }
        if let Some(span) = first_label {
            context.require_at(gate!(7, 0), span, "a label in a section");
        }
        if has_offset {
            let feature = "an offset from a label in a section";
            context.require(gate!(3, 2), |context| (find_operation(context, b"+"), feature.into()));
        }
        if has_difference {
            let feature = "a difference of labels";
            context.require(gate!(7, 5), |context| (find_operation(context, b"-"), feature.into()));
        }
        if !section.first_negative.is_empty() {
            context.require_at(
                gate!(7, 5),
                section.first_negative,
                "a negative number in a section",
            );
        }
    }

    pub fn check_dwarf(&mut self, context: &mut Context<'_>, dwarf: &Dwarf) {
        self.has_section = true;
        if let DwarfLine::Section { .. } = dwarf.line {
            let help = "write `.section name { ... }`";
            context.refuse_since(Version::new(2, 0), dwarf.span, "`@@DWARF`", help);
        }
    }

    /// Checks what only the end of the module shows.
    pub fn finish(&self, context: &mut Context<'_>) {
        for (file, span) in &self.embedded_files {
            if !self.files.contains_key(file) {
                context.error(Code::UndeclaredName, *span, format!("there is no `.file {file}`"));
            }
        }
        if context.has_option(TargetOption::Debug) && !self.has_section {
            let span = context.find_in(context.target_span, "debug");
            let message = "the target has `debug`, but the module has no debug `.section`";
            context.error(Code::InvalidDirective, span, message);
        }
    }
}

/// The first `label+4` or `end-start` in the current section, by its `operator`.
fn find_operation(context: &Context<'_>, operator: &[u8]) -> Span {
    let mut last: [(&[u8], Span); 3] = Default::default();
    let found = context.locator(context.statement).tokens().find_map(|token| {
        last = [last[1], last[2], token];
        let [(_, left), (middle, _), (right, end)] = last;
        let is_sign = middle == b"-" && right.first().is_some_and(u8::is_ascii_digit);
        (middle == operator && !is_sign).then(|| Span::new(left.start(), end.end()))
    });
    found.unwrap_or(context.statement)
}

fn report_duplicate(context: &mut Context<'_>, what: &str, span: Span, earlier: Span) {
    let error = Diagnostic::error(Code::DuplicateName, span, format!("{what} is already declared"));
    context.report(error.with_note(earlier, "the earlier declaration"));
}
