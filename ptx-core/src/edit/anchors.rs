//! The nodes that edits are anchored at.

use std::ops::Range;

use super::error::EditError;
use super::layout::{Style, indentation};
use super::masks::{Mask, is_mask};
use crate::base::span::{Span, Spanned};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::InstructionView;
use crate::symbols::resolved::ids::{LabelId, StatementId};
use crate::tree::function::Function;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Guard, InstructionStatement, Label, Statement};
use crate::tree::traversal::Step;
use crate::tree::variable::VariableDeclaration;

/// A statement or an item of a document, to say where an edit goes.
///
/// It is a reference into the document's tree, for which a copy of the node will not do, or a
/// [`StatementId`] or [`LabelId`], which also holds in a clone of the document. This trait cannot be
/// implemented outside the library.
pub trait Anchor: Spanned + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        /// The anchor as an id, unless it is a node of the tree.
        fn as_statement_id(&self) -> Option<crate::symbols::resolved::ids::StatementId> {
            None
        }
    }
}

impl Anchor for StatementId {}

impl sealed::Sealed for StatementId {
    fn as_statement_id(&self) -> Option<StatementId> {
        Some(*self)
    }
}

impl Anchor for LabelId {}

impl sealed::Sealed for LabelId {
    fn as_statement_id(&self) -> Option<StatementId> {
        Some(self.statement())
    }
}

macro_rules! anchors {
    ($($node:ident $(<$set:ident>)?),+) => {$(
        impl$(<$set>)? sealed::Sealed for $node$(<$set>)? {}
        impl$(<$set>)? Anchor for $node$(<$set>)? {}
    )+};
}

anchors!(Item<I>, Function<I>, Statement<I>, InstructionStatement<I>, Label, VariableDeclaration);

/// What the editor needs to know of one statement or item.
#[derive(Clone)]
pub(super) struct Anchored<'a> {
    /// The node, with any pragma that belongs to it.
    pub span: Span,
    /// Where the node itself starts.
    pub start: usize,
    /// The memory that the node lies in, which tells it from a copy.
    memory: Range<usize>,
    /// The id of a statement. An item has none.
    pub id: Option<StatementId>,
    pub style: Style<'a>,
    /// The index of the body that it is in or has.
    pub body: Option<usize>,
    pub is_statement: bool,
    pub guard: Option<&'a Guard>,
    pub instruction: Option<InstructionView<'a>>,
}

/// The start of a function's body.
#[derive(Clone, Copy)]
pub(super) struct Opening<'a> {
    /// The offset just past the brace.
    pub offset: usize,
    pub style: Style<'a>,
}

/// All statements and items, in the order written.
pub(super) struct AnchorIndex<'a> {
    source: &'a [u8],
    places: Vec<Anchored<'a>>,
    pub bodies: Vec<Opening<'a>>,
    pub masks: Vec<Mask<'a>>,
    pub header_style: Style<'a>,
    /// The style of the last line passed.
    style: Style<'a>,
    /// The first line end after the last place.
    next_newline: usize,
}

fn memory_of<T>(node: &T) -> Range<usize> {
    let start = std::ptr::from_ref(node).addr();
    start..start + size_of::<T>()
}

impl<'a> AnchorIndex<'a> {
    pub fn new<I: InstructionSet>(source: &'a [u8], module: &'a Module<I>) -> Self {
        let style = Style { indent: "", line_end: "\n" };
        let mut places = Self {
            source,
            places: Vec::new(),
            bodies: Vec::new(),
            masks: Vec::new(),
            header_style: style,
            style,
            next_newline: 0,
        };
        places.pass_line_end(module.header.span.start());
        places.header_style = places.style;
        for (item, index) in module.items.iter().zip(0..) {
            places.style.indent = "";
            let place = places.add(item.span(), memory_of(item), true);
            place.is_statement = false;
            place.body = None;
            if let Item::Function(function) = item {
                places.add_body(&function.body, index);
            }
        }
        places
    }

    fn add_body<I: InstructionSet>(&mut self, body: &'a Block<I>, item: u32) {
        let is_label = |statement: &Statement<I>| matches!(statement, Statement::Label(_));
        let mut code = body.statements.iter().filter(|statement| !is_label(statement));
        let indent = code.find_map(|statement| indentation(self.source, statement.span().start()));
        self.style.indent = indent.unwrap_or("\t");
        if let Some(function) = self.places.last_mut() {
            function.body = Some(self.bodies.len());
        }
        self.bodies.push(Opening { offset: body.span.start() + 1, style: self.style });

        let (mut attached, mut waiting, mut index) = (None, Vec::new(), 0);
        for step in body.traverse() {
            let (Step::Statement(statement) | Step::Enter(statement)) = step else {
                attached = None;
                continue;
            };
            let place = self.add(statement.span(), memory_of(statement), !is_label(statement));
            place.id = Some(StatementId { item, index, span: statement.span() });
            index += 1;
            let pragma = attached.take();
            match statement {
                Statement::Instruction(instruction) => {
                    place.guard = instruction.guard.as_ref();
                    place.span = Span::new(pragma.unwrap_or(place.start), place.span.end());
                    place.instruction = Some(instruction.instruction.view());
                    let (instruction, style) = (instruction.span, place.style);
                    self.masks.extend(waiting.drain(..).map(|pragma| Mask {
                        pragma,
                        instruction,
                        style,
                    }));
                }
                Statement::Pragma(pragma) if is_mask(pragma) => {
                    attached = Some(place.start);
                    waiting.push(pragma);
                }
                Statement::Variable(boxed) => {
                    // It can be named by the statement, or by the declaration in its box.
                    let place = Anchored { memory: memory_of(&**boxed), ..place.clone() };
                    self.places.push(place);
                }
                _ => {}
            }
        }
    }

    /// Adds a statement of the last body. Labels do not set the indentation, since they stand out.
    fn add(&mut self, span: Span, memory: Range<usize>, sets_indent: bool) -> &mut Anchored<'a> {
        let start = span.start();
        self.pass_line_end(start);
        if sets_indent && let Some(indent) = indentation(self.source, start) {
            self.style.indent = indent;
        }
        let (style, body) = (self.style, self.bodies.len().checked_sub(1));
        let place = Anchored {
            span,
            start,
            memory,
            id: None,
            style,
            body,
            is_statement: true,
            guard: None,
            instruction: None,
        };
        self.places.push(place);
        let last = self.places.len() - 1;
        &mut self.places[last]
    }

    /// Takes the line end of the line that `offset` is in, if it has one.
    fn pass_line_end(&mut self, offset: usize) {
        if offset < self.next_newline {
            return;
        }
        let rest = &self.source[offset..];
        self.next_newline = offset + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        if let Some(line) = self.source.get(..=self.next_newline) {
            self.style.line_end = if line.ends_with(b"\r\n") { "\r\n" } else { "\n" };
        }
    }

    pub fn find(&self, anchor: &impl Anchor) -> Result<Anchored<'a>, EditError> {
        self.find_at(anchor.span(), anchor.as_statement_id(), memory_of(anchor).start)
    }

    /// Returns the first statement of a body that starts at `offset` or later.
    pub fn statement_from(&self, body: usize, offset: usize) -> Option<StatementId> {
        let next = self.places.get(self.places.partition_point(|place| place.start < offset))?;
        next.id.filter(|_| next.body == Some(body))
    }

    fn find_at(
        &self,
        span: Span,
        id: Option<StatementId>,
        address: usize,
    ) -> Result<Anchored<'a>, EditError> {
        let start = span.start();
        let first = self.places.partition_point(|place| place.start < start);
        let mut places = self.places[first..].iter().take_while(|place| place.start == start);
        let place = places.find(|place| match id {
            Some(_) => place.id == id && place.span.end() == span.end(),
            None => place.memory.contains(&address),
        });
        place.cloned().ok_or(EditError::ForeignNode)
    }
}
