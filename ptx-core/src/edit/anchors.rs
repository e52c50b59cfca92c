//! The positions that edits are anchored at.

use std::ops::Range;

use super::error::EditError;
use super::layout::{Style, indentation};
use crate::base::span::{Span, Spanned};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::symbols::resolved::ids::{LabelId, StatementId};
use crate::tree::function::Function;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Guard, InstructionStatement, Label, Pragma, Statement};
use crate::tree::traversal::Step;
use crate::tree::variable::VariableDeclaration;

/// The position of a statement or an item in a document's text, to say where an edit goes.
///
/// A node gives it, as does a copy of the node, a [`StatementId`] or a [`LabelId`]. So an anchor
/// also holds in a clone of the document, and in the same text parsed again.
pub trait Anchor: Spanned {
    /// Returns the instruction that must stand at the position, if the anchor knows it.
    ///
    /// In an edited text, another line of the same length may have moved there.
    fn expected_instruction(&self) -> Option<InstructionView<'_>> {
        None
    }
}

impl Anchor for StatementId {}
impl Anchor for LabelId {}
impl Anchor for Label {}
impl Anchor for VariableDeclaration {}
impl<I> Anchor for Item<I> {}
impl<I> Anchor for Function<I> {}

impl<I: InstructionSet> Anchor for InstructionStatement<I> {
    fn expected_instruction(&self) -> Option<InstructionView<'_>> {
        Some(self.instruction.view())
    }
}

impl<I: InstructionSet> Anchor for Statement<I> {
    fn expected_instruction(&self) -> Option<InstructionView<'_>> {
        let Self::Instruction(statement) = self else { return None };
        statement.expected_instruction()
    }
}

/// What the editor needs to know of one statement or item.
#[derive(Clone, Copy, Default)]
pub(super) struct Place<'a> {
    pub span: Span,
    pub style: Style<'a>,
    /// The index of the body that it is in or has.
    pub body: Option<usize>,
    /// The [index](StatementId::index) of a statement. An item has none.
    pub index: Option<u32>,
    pub guard: Option<&'a Guard>,
    pub instruction: Option<InstructionView<'a>>,
    pub pragma: Option<&'a Pragma>,
}

/// The body of a function.
pub(super) struct Body<'a> {
    pub span: Span,
    pub style: Style<'a>,
    /// Where its statements are among all places.
    statements: Range<usize>,
}

/// All statements and items, in the order written.
#[derive(Default)]
pub(super) struct Places<'a> {
    source: &'a [u8],
    all: Vec<Place<'a>>,
    /// The start of each of `all`. A search of these stays in the processor's cache.
    starts: Vec<u32>,
    pub bodies: Vec<Body<'a>>,
    pub header_style: Style<'a>,
    /// The style of the last line passed.
    style: Style<'a>,
    /// The first line end after the last place.
    next_newline: usize,
}

impl<'a> Places<'a> {
    pub fn new<I: InstructionSet>(source: &'a [u8], module: &'a Module<I>) -> Self {
        let style = Style { indent: "", line_end: "\n" };
        let statements = module.functions().map(|function| function.body.statements.len());
        let all = Vec::with_capacity(module.items.len() + statements.sum::<usize>());
        let mut places = Self { source, all, style, ..Self::default() };
        places.header_style = places.advance(module.header.span, false).style;
        for item in &module.items {
            places.style.indent = "";
            let place = places.advance(item.span(), true);
            match item {
                Item::Function(function) => places.add_function(place, &function.body),
                _ => places.all.push(place),
            }
        }
        places.starts = places.all.iter().map(|place| place.span.start() as u32).collect();
        places
    }

    fn add_function<I: InstructionSet>(&mut self, function: Place<'a>, block: &'a Block<I>) {
        // Labels do not set the indentation, since they stand out.
        let sets_indent = |statement: &Statement<I>| !matches!(statement, Statement::Label(_));
        let mut code = block.statements.iter().filter(|statement| sets_indent(statement));
        let indent = code.find_map(|statement| indentation(self.source, statement.span().start()));
        self.style.indent = indent.unwrap_or("\t");
        let (style, body) = (self.style, Some(self.bodies.len()));
        self.all.push(Place { body, ..function });

        let first = self.all.len();
        for step in block.traverse() {
            let (Step::Statement(statement) | Step::Enter(statement)) = step else { continue };
            let index = Some((self.all.len() - first) as u32);
            let mut place =
                Place { body, index, ..self.advance(statement.span(), sets_indent(statement)) };
            match statement {
                Statement::Instruction(statement) => {
                    place.guard = statement.guard.as_ref();
                    place.instruction = Some(statement.instruction.view());
                }
                Statement::Pragma(pragma) => place.pragma = Some(pragma),
                _ => {}
            }
            self.all.push(place);
        }
        self.bodies.push(Body { span: block.span, style, statements: first..self.all.len() });
    }

    /// Moves on to `span`, and returns its place with the style of its line.
    fn advance(&mut self, span: Span, sets_indent: bool) -> Place<'a> {
        if span.start() >= self.next_newline {
            let rest = &self.source[span.start()..];
            self.next_newline = span.start() + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            if let Some(line) = self.source.get(..=self.next_newline) {
                self.style.line_end = if line.ends_with(b"\r\n") { "\r\n" } else { "\n" };
            }
        }
        if sets_indent && let Some(indent) = indentation(self.source, span.start()) {
            self.style.indent = indent;
        }
        Place { span, style: self.style, ..Place::default() }
    }

    pub fn find(&self, anchor: &dyn Anchor) -> Result<Place<'a>, EditError> {
        let (span, expected) = (anchor.span(), anchor.expected_instruction());
        let index = self.starts.partition_point(|&start| (start as usize) < span.start());
        let found = self.all.get(index).filter(|place| {
            let is_there = |expected: InstructionView<'_>| {
                place.instruction.is_some_and(|it| {
                    std::ptr::addr_eq(it.node, expected.node) || it.is_same_as(expected)
                })
            };
            place.span.range() == span.range() && expected.is_none_or(is_there)
        });
        found.copied().ok_or(EditError::ForeignNode)
    }

    /// Returns the statements of a body, in the order of their ids.
    pub fn statements(&self, body: usize) -> &[Place<'a>] {
        &self.all[self.bodies[body].statements.clone()]
    }
}

/// Returns how many of `places` start before `offset`.
pub(super) fn count_before(places: &[Place<'_>], offset: usize) -> usize {
    places.partition_point(|place| place.span.start() < offset)
}
