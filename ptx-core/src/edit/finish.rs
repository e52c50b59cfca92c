//! Turning the gathered edits into a new document.

use super::document::Document;
use super::editor::Editor;
use super::error::EditError;
use super::layout::Layout;
use super::pending::Edit;
use super::snippet::Snippet;
use super::splice::{Kind, Splices};
use super::{call_sequences, directives, header, masks, parameters};
use crate::base::span::Spanned;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::summary::SummaryCache;
use crate::lex::name::Name;
use crate::tree::module::Item;
use crate::tree::statement::Statement;
use crate::vocabulary::types::ScalarType;

const REGISTERS_IN_A_LINE: usize = 8;

impl<I: InstructionSet> Editor<'_, I> {
    /// Makes the edited document.
    ///
    /// # Errors
    ///
    /// Edits must not overlap, or change what a name in the old code refers to. Code with control
    /// flow must not be bound to a place between a call and its parameters. The result must have no
    /// error in [`check`](crate::Module::check), nor pass a limit of its target, unless the
    /// document did so before.
    pub fn finish(mut self) -> Result<Document<I>, EditError> {
        let document @ Document { source, module, .. } = self.document;
        let mut layout = Layout { source, splices: Splices::default() };
        self.lay_out_signatures(&mut layout)?;
        self.lay_out_code(&mut layout)?;
        if let Some(new) = &self.header {
            header::rewrite(&mut layout, &module.header, new, self.places.header_style);
        }
        drop(self);
        document.spliced(layout.splices, None)
    }

    fn lay_out_code(&mut self, layout: &mut Layout<'_>) -> Result<(), EditError> {
        let (mut edits, mut summaries) = (std::mem::take(&mut self.edits), SummaryCache::default());
        // The sort is stable, so insertions at one place keep the order of the calls.
        let sort = |edits: &mut [Edit<'_>]| edits.sort_by_key(|it| (it.span().start(), it.kind));
        sort(&mut edits);
        for edits in edits.chunk_by_mut(|one, next| one.body == next.body) {
            if let Some(body) = edits[0].body {
                let block = &self.functions[body].body;
                call_sequences::clear(layout.source, &self.parser, block, edits)?;
                sort(edits);
                self.protect_carry(body, edits, &mut summaries)?;
                for edit in masks::follow(self.places.statements(body), edits) {
                    edit.lay_out(layout);
                }
            }
        }
        for (body, registers) in self.places.bodies.iter().zip(&self.fresh_registers) {
            let code = declarations(registers);
            layout.insert_after(body.span.start() + 1, Kind::Declarations, body.style, &code);
        }
        edits.iter().for_each(|edit| edit.lay_out(layout));
        Ok(())
    }

    fn lay_out_signatures(&self, layout: &mut Layout<'_>) -> Result<(), EditError> {
        if self.signatures.is_empty() {
            return Ok(());
        }
        for item in &self.document.module.items {
            let (signature, body) = match item {
                Item::Function(function) => (&function.signature, Some(&function.body)),
                Item::Prototype(prototype) => (&prototype.signature, None),
                _ => continue,
            };
            let statements = body.into_iter().flat_map(|body| body.flattened());
            let inner = statements.filter_map(|statement| match statement {
                Statement::Prototype(prototype) => Some((&prototype.signature, false)),
                _ => None,
            });
            let line_end = self.places.find(item)?.style.line_end;
            for (signature, has_body) in [(signature, body.is_some())].into_iter().chain(inner) {
                if let Some(changes) = self.signatures.get(&signature.name) {
                    parameters::append(layout, signature, &changes.parameters, line_end);
                    directives::apply(layout, signature, &changes.directives, has_body, line_end);
                }
            }
        }
        for (call, added) in &self.arguments {
            parameters::append_arguments(layout, call.span(), added);
        }
        Ok(())
    }
}

/// Returns the code that declares some registers of each type.
fn declarations(registers: &[(ScalarType, Vec<Name>)]) -> Snippet {
    let mut text = String::new();
    for (type_, names) in registers {
        for line in names.chunks(REGISTERS_IN_A_LINE) {
            text.extend([".reg ", type_.as_str(), " ", line[0].as_str()]);
            line[1..].iter().for_each(|name| text.extend([", ", name.as_str()]));
            text.push_str(";\n");
        }
    }
    Snippet::trusted(text)
}
