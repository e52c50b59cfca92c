//! Debug information: files, locations and sections.

use foldhash::{HashMap, HashSet};

use super::machine::code::{CodeFaults, Fatal, function_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::check::names::report_duplicate;
use crate::lex::name::Name;
use crate::tree::debug::{DebugSymbol, File, IntermediateSource, Loc, SourcePosition};
use crate::tree::header::TargetOption;
use crate::tree::section::{Data, Dwarf, DwarfLine, Section, SectionEntry};
use crate::tree::text::SectionName;
use crate::vocabulary::releases::gate;
use crate::vocabulary::target::Version;

#[derive(Default)]
pub(super) struct DebugData<'a> {
    files: HashMap<u32, Span>,
    /// Each position that a `.loc` has named.
    positions: HashSet<SourcePosition>,
    /// The labels of all sections share one scope, apart from every other name.
    labels: HashMap<&'a Name, (Span, &'a SectionName)>,
    /// The two labels of each difference, and its section.
    differences: Vec<([&'a Name; 2], Span)>,
    /// The label that the last `.loc` names an inlined function by, until an instruction follows.
    pending_label: Option<(&'a Name, Span)>,
    /// Each such label of an instruction, with its `.loc` and its function.
    inlined_labels: Vec<(&'a Name, Span, &'a str)>,
    /// The files that embedded source refers to, which may be declared later.
    embedded_files: Vec<(u32, Span)>,
    has_section: bool,
}

impl<'a> DebugData<'a> {
    pub fn check_file(&mut self, context: &Context<'_>, file: &File) {
        if file.timestamp.is_some() || file.size.is_some() {
            context.require_at(gate!(3, 2), file.span, "a timestamp in `.file`");
        }
        if let Some(earlier) = self.files.insert(file.index, file.span) {
            report_duplicate(context, &format!("file {}", file.index), file.span, earlier);
        }
    }

    pub fn check_loc(&mut self, context: &Context<'_>, loc: &'a Loc) {
        self.pending_label = None;
        if let Some(inlining) = &loc.inlining {
            if !self.positions.contains(&inlining.inlined_at) && !context.has_syntax_errors() {
                let SourcePosition { file, line, column } = inlining.inlined_at;
                let message =
                    format!("`inlined_at` needs an earlier `.loc {file} {line} {column}`");
                context.error(Code::InvalidDirective, context.find("inlined_at"), message);
            }
            if let DebugSymbol::Name(name) = &inlining.function_name {
                self.pending_label = Some((name, loc.span));
            }
        }
        self.positions.insert(loc.position);
    }

    #[inline]
    pub fn reach_instruction(&mut self, context: &Context<'a>) {
        // A `.loc` at the end of an earlier function belongs to no instruction.
        if let Some((name, loc)) = self.pending_label.take()
            && context.function.is_some_and(|it| it.span.start() <= loc.start())
        {
            self.inlined_labels.push((name, loc, function_name(context)));
        }
    }

    pub fn check_source(&mut self, context: &Context<'_>, source: &IntermediateSource) {
        context.require_word(gate!(9, 4), ".nv_intermediate_source_section");
        let blocks = source.blocks.iter();
        self.embedded_files.extend(blocks.map(|block| (block.file, block.span)));
    }

    pub fn check_section(&mut self, context: &Context<'_>, section: &'a Section) {
        self.has_section = true;
        context.require_word(gate!(2, 0), ".section");
        // A section has thousands of entries, and one report of each feature is enough.
        let (mut first_label, mut has_offset, mut has_difference) = (None, false, false);
        for entry in &section.entries {
            match entry {
                SectionEntry::Label(label) => {
                    first_label.get_or_insert(label.span);
                    let place = (label.span, &section.name);
                    if let Some((earlier, _)) = self.labels.insert(&label.name, place) {
                        report_duplicate(
                            context,
                            &quoted(label.name.as_str()),
                            label.span,
                            earlier,
                        );
                    }
                }
                SectionEntry::Data(Data::Address { offset: 1.., .. }) => has_offset = true,
                SectionEntry::Data(Data::Difference { end, start, .. }) => {
                    has_difference = true;
                    // `ptxas` writes a `.debug_line` of its own, and does not read this one.
                    if section.name.as_str() != ".debug_line" {
                        self.differences.push(([end, start], section.span));
                    }
                }
                SectionEntry::Data(_) => {}
            }
        }
        if let Some(span) = first_label {
            context.require_at(gate!(7, 0), span, "a label in a section");
        }
        if has_offset {
            let feature = "an offset from a label in a section";
            context.require(gate!(3, 2), || (find_operation(context, b"+"), feature.into()));
        }
        if has_difference {
            let feature = "a difference of labels";
            context.require(gate!(7, 5), || (find_operation(context, b"-"), feature.into()));
        }
        if !section.first_negative.is_empty() {
            let feature = "a negative number in a section";
            context.require_at(gate!(7, 5), section.first_negative, feature);
        }
    }

    pub fn check_dwarf(&mut self, context: &Context<'_>, dwarf: &Dwarf) {
        self.has_section = true;
        if let DwarfLine::Section { .. } = dwarf.line {
            let help = "write `.section name { ... }`";
            context.refuse_since(Version::new(2, 0), dwarf.span, "`@@DWARF`", help);
        }
    }

    /// Checks what only the end of the module shows.
    pub fn finish(&self, context: &Context<'_>, code: &mut CodeFaults<'a>) {
        for (file, span) in &self.embedded_files {
            if !self.files.contains_key(file) {
                context.error(Code::UndeclaredName, *span, format!("there is no `.file {file}`"));
            }
        }
        if context.has_option(TargetOption::Debug) && !self.has_section {
            let span = context.find_in(context.dialect.target_span, "debug");
            let message = "the target has `debug`, but the module has no debug `.section`";
            context.error(Code::InvalidDirective, span, message);
        }
        // Without `debug`, `ptxas` does not evaluate the sections.
        if context.has_option(TargetOption::Debug) {
            self.differences
                .iter()
                .for_each(|&(labels, span)| self.check_difference(context, labels, span));
        }
        let mut missing = HashSet::default();
        for &(name, loc, function) in &self.inlined_labels {
            if !self.labels.contains_key(name) && missing.insert((name, function)) {
                code.defer(function, missing_label(context, name, loc), Fatal::Always);
            }
        }
    }

    fn check_difference(&self, context: &Context<'_>, [end, start]: [&Name; 2], section: Span) {
        match [end, start].map(|name| self.labels.get(name).ok_or(name)) {
            [Err(name), _] | [_, Err(name)] => {
                let help = "a difference is of two labels in one section, not of labels in code";
                context.report(missing_label(context, name, section).with_help(help));
            }
            [Ok(&(span, ours)), Ok(&(other, theirs))] if ours != theirs => {
                let [end, start] = [end, start].map(|name| quoted(name.as_str()));
                let message =
                    format!("{start} is subtracted from {end}, but is in another section");
                let error = Diagnostic::error(Code::InvalidDirective, span, message);
                context.report(error.with_note(other, "the other label is here"));
            }
            _ => {}
        }
    }
}

fn missing_label(context: &Context<'_>, name: &Name, within: Span) -> Diagnostic {
    let message = format!("no `.section` has the label {}", quoted(name.as_str()));
    Diagnostic::error(Code::UndefinedSymbol, context.find_in(within, name.as_str()), message)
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
