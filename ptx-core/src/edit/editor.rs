//! The edits that can be made to a document.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::anchors::{Anchor, AnchorIndex, Anchored};
use super::directives::{self, DirectiveChange};
use super::document::Document;
use super::entry::Locals;
use super::error::EditError;
use super::layout::Layout;
use super::naming::{generated, unused_tags};
use super::parameters::{self, Callers};
use super::pending::{Edit, Spot};
use super::snippet::Snippet;
use super::splice::{Kind, Splices};
use super::{bindings, call_sequences, header, masks};
use crate::base::line_index::LineIndex;
use crate::base::sorting::sort_by_key;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::summary::SummaryCache;
use crate::lex::name::Name;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::resolver::ResolveError;
use crate::tree::function::{Function, Parameter};
use crate::tree::header::Header;
use crate::tree::module::Item;
use crate::tree::statement::{InstructionStatement, Statement};
use crate::vocabulary::types::ScalarType;

/// Gathers edits to a [`Document`], while you walk its unchanged tree.
///
/// New code is anything that displays as PTX: text, or a typed instruction, statement, block or
/// item. It is parsed first, and must be whole statements in a body, or whole items outside one.
/// Its comments stay, and its lines take the indentation and line ends of their surroundings.
/// Several insertions at one place keep their order. A call that fails changes nothing.
///
/// Names that new code declares are in scope for the rest of the block, and
/// [`finish`](Self::finish) refuses one that clashes with or hides a name in use. Put the code in
/// braces to keep its names to itself, or use [`fresh_register`](Self::fresh_register).
///
/// New code leaves the code around it working. Where it would overwrite a live carry flag, the flag
/// is saved and restored around it. Where it would fall between a call and the stores or loads of its
/// parameters, it moves past those, unless it depends on them. A `used_bytes_mask` pragma stays
/// with its load.
///
/// ```
/// use ptx_core::{Document, ScalarType, UntypedInstruction};
///
/// let text = ".version 8.0\n.target sm_80\n.entry k\n{\ndone:\n  exit; // the end\n}";
/// let document = Document::<UntypedInstruction>::parse(text)?;
/// let mut editor = document.edit();
/// for instruction in document.module().instructions() {
///     let time = editor.fresh_register(instruction, ScalarType::U32)?;
///     editor.insert_before(instruction, format!("mov.u32 {time}, %clock;"))?;
/// }
/// let edited = editor.finish()?;
/// assert!(edited.as_bytes().ends_with(b"done:\n  mov.u32 %fresh0_0, %clock;\n  exit; // the end\n}"));
/// # Ok::<(), ptx_core::EditError>(())
/// ```
#[must_use = "edits take effect only in the document that `finish` returns"]
pub struct Editor<'a, I> {
    pub(super) document: &'a Document<I>,
    pub(super) anchors: AnchorIndex<'a>,
    /// The function of each body.
    pub(super) functions: Vec<&'a Function<I>>,

    pub(super) edits: Vec<Edit<'a>>,
    pub(super) header: Option<Header>,
    pub(super) signatures: HashMap<&'a Name, SignatureChanges>,
    /// The arguments to add to each call, by its start and end.
    pub(super) arguments: HashMap<(usize, usize), Vec<String>>,
    /// What fresh names start with after their sigil, and how many there are.
    fresh_stem: String,
    fresh_count: usize,
    /// The declarations to put at the start of each body.
    fresh_registers: HashMap<usize, String>,

    // These are worked out when an edit first needs them.
    pub(super) callers: OnceLock<Result<HashMap<&'a str, Callers<'a, I>>, EditError>>,
    resolved: OnceLock<Result<Vec<ResolvedFunction>, ResolveError>>,
    lines: OnceLock<LineIndex<'a>>,
    locals: HashMap<usize, Locals<'a>>,
}

/// What changes in the signature of a function and in its prototypes.
#[derive(Default)]
pub(super) struct SignatureChanges {
    pub parameters: Vec<Parameter>,
    pub directives: Vec<DirectiveChange>,
}

impl<'a, I: InstructionSet> Editor<'a, I> {
    pub(super) fn new(document: &'a Document<I>) -> Self {
        let source = document.source.as_slice();
        Self {
            document,
            anchors: AnchorIndex::new(source, &document.module),
            functions: document.module.functions().collect(),
            edits: Vec::new(),
            header: None,
            signatures: HashMap::default(),
            arguments: HashMap::default(),
            fresh_stem: unused_tags("fresh", [source]).next().unwrap_or_default(),
            fresh_count: 0,
            fresh_registers: HashMap::default(),
            callers: OnceLock::new(),
            resolved: OnceLock::new(),
            lines: OnceLock::new(),
            locals: HashMap::default(),
        }
    }

    /// Inserts `code` directly before `anchor`.
    ///
    /// Before an instruction, that is after its labels: the code runs on every path to the
    /// instruction, and whether or not its guard holds. Before a label, the code runs only when
    /// control falls through to the label.
    pub fn insert_before(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.anchors.find(anchor)?;
        let code = Snippet::parse::<I>(&code, place.is_statement)?;
        self.edits.push(Edit::before(&place, Kind::Before, code));
        Ok(())
    }

    /// Inserts `code` directly before `instruction`, to run only where the instruction's guard holds.
    ///
    /// One unguarded instruction is given the guard, and other code is branched around.
    pub fn insert_guarded_before(
        &mut self,
        instruction: &InstructionStatement<I>,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.anchors.find(instruction)?;
        let code = self.guarded(&place, place.guard, &code)?;
        self.edits.push(Edit::before(&place, Kind::Before, code));
        Ok(())
    }

    /// Inserts `code` directly after `anchor`, and before any label that follows it.
    ///
    /// The code runs whenever control passes on from the anchor, whether or not its guard held.
    pub fn insert_after(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.anchors.find(anchor)?;
        let code = Snippet::parse::<I>(&code, place.is_statement)?;
        self.edits.push(Edit::after(&place, Kind::After, code));
        Ok(())
    }

    /// Adds variables, prototypes or functions after the header, where all else can use them.
    pub fn add_declaration(&mut self, code: impl Display) -> Result<(), EditError> {
        let code = Snippet::parse::<I>(&code, false)?;
        let spot = Spot::After(self.document.module.header.span.end());
        self.edits.push(Edit::new(spot, Kind::After, code, self.anchors.header_style, None));
        Ok(())
    }

    /// Puts `code` in place of `anchor`, under its guard. Labels before it and comments after it stay.
    ///
    /// The guard keeps its meaning, as in [`insert_guarded_before`](Self::insert_guarded_before), so
    /// code with another guard runs only where both hold. To change or drop the guard, use
    /// [`replace_statement`](Self::replace_statement).
    pub fn replace(&mut self, anchor: &impl Anchor, code: impl Display) -> Result<(), EditError> {
        let place = self.anchors.find(anchor)?;
        let code = self.guarded(&place, place.guard, &code)?;
        let kind = if place.guard.is_some() { Kind::Guarded } else { Kind::Replacement };
        self.put_instead(place, kind, code)
    }

    /// Puts `code` in place of `anchor`, guard and all. Labels before it and comments after it stay.
    pub fn replace_statement(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.anchors.find(anchor)?;
        let code = Snippet::parse::<I>(&code, place.is_statement)?;
        self.put_instead(place, Kind::Replacement, code)
    }

    fn put_instead(
        &mut self,
        mut place: Anchored<'a>,
        kind: Kind,
        code: Snippet,
    ) -> Result<(), EditError> {
        let mut is_same = false;
        if let Some(old) = place.instruction
            && let [Statement::Instruction(new)] =
                &Snippet::with_statements::<I>(&code)?.1.statements[..]
            && new.instruction.view().is_same_as(old)
        {
            // The pragma before the instruction still holds.
            (is_same, place.span) = (true, Span::new(place.start, place.span.end()));
        }
        self.edits.push(Edit { is_same, ..Edit::instead(&place, kind, code) });
        Ok(())
    }

    /// Removes `anchor`, and its line if that leaves it blank. Labels before it then mark what follows.
    ///
    /// A `used_bytes_mask` pragma goes with its load, as it does when other code replaces the load.
    pub fn remove(&mut self, anchor: &impl Anchor) -> Result<(), EditError> {
        let place = self.anchors.find(anchor)?;
        self.edits.push(Edit::instead(&place, Kind::Replacement, Snippet::trusted(String::new())));
        Ok(())
    }

    /// Declares a register for the whole function that `anchor` is in, under a name that the
    /// document has nowhere.
    pub fn fresh_register(
        &mut self,
        anchor: &impl Anchor,
        type_: ScalarType,
    ) -> Result<Name, EditError> {
        let body = self.body_of(&self.anchors.find(anchor)?)?;
        Ok(self.register_in(body, type_))
    }

    /// Returns a name that the document has nowhere, for a label that new code then declares.
    pub fn fresh_label(&mut self) -> Name {
        self.fresh_name('$')
    }

    /// Makes the edited document.
    ///
    /// # Errors
    ///
    /// Edits must not overlap, declare a name twice, or change what a name in the old code refers
    /// to. Code with control flow must not be bound to a place between a call and its parameters.
    /// Whether the new code is valid beyond that is for [`check`](crate::Module::check) to say.
    pub fn finish(mut self) -> Result<Document<I>, EditError> {
        let document = self.document;
        let mut layout = Layout { source: &document.source, splices: Splices::default() };
        self.lay_out_signatures(&mut layout)?;
        self.lay_out_code(&mut layout)?;
        let new_header = self.header.take().filter(|new| *new != document.module.header);
        if let Some(new) = &new_header {
            header::rewrite(&mut layout, &document.module.header, new, self.anchors.header_style);
        }
        drop(self);
        let before = bindings::collect(document, &mut |_, _| {})?;
        let (edited, changes) = document.spliced(layout.splices, &before)?;
        if new_header.is_some() {
            header::verify(document, &edited, &changes)?;
        }
        Ok(edited)
    }

    fn lay_out_code(&mut self, layout: &mut Layout<'_>) -> Result<(), EditError> {
        let (mut edits, mut summaries) = (std::mem::take(&mut self.edits), SummaryCache::default());
        // The sort is stable, so insertions at one place keep the order of the calls.
        let sort = |edits: &mut [Edit<'_>]| sort_by_key(edits, |it| (it.span().start(), it.kind));
        sort(&mut edits);
        for edits in edits.chunk_by_mut(|one, next| one.body == next.body) {
            if let Some(body) = edits[0].body {
                call_sequences::clear(layout.source, &self.functions[body].body, edits)?;
                sort(edits);
                self.protect_carry(body, edits, &mut summaries)?;
            }
        }
        for (body, text) in self.fresh_registers.drain() {
            let opening = self.anchors.bodies[body];
            let code = Snippet::trusted(text);
            layout.insert_after(opening.offset, Kind::Declarations, opening.style, &code);
        }
        let further = masks::follow(&self.anchors.masks, &edits);
        edits.into_iter().chain(further).for_each(|edit| edit.lay_out(layout));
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
            let line_end = self.anchors.find(item)?.style.line_end;
            for (signature, has_body) in [(signature, body.is_some())].into_iter().chain(inner) {
                if let Some(changes) = self.signatures.get(&signature.name) {
                    parameters::append(layout, signature, &changes.parameters, line_end);
                    directives::apply(layout, signature, &changes.directives, has_body, line_end);
                }
            }
        }
        for (&(start, end), added) in &self.arguments {
            parameters::append_arguments(layout, Span::new(start, end), added);
        }
        Ok(())
    }

    /// Returns the index of the body that `place` is in or has.
    pub(super) fn body_of(&self, place: &Anchored<'_>) -> Result<usize, EditError> {
        place.body.ok_or_else(|| self.unsuitable(place, "a register needs a function to be in"))
    }

    pub(super) fn resolved(&self, body: usize) -> Result<&ResolvedFunction, EditError> {
        let all = self.resolved.get_or_init(|| self.document.module.resolve());
        Ok(&all.as_ref().map_err(Clone::clone)?[body])
    }

    pub(super) fn locals(&mut self, body: usize) -> &mut Locals<'a> {
        self.locals.entry(body).or_insert_with(|| Locals::new(&self.functions[body].body))
    }

    pub(super) fn register_in(&mut self, body: usize, type_: ScalarType) -> Name {
        let name = self.fresh_name('%');
        let text = self.fresh_registers.entry(body).or_default();
        text.extend([".reg ", type_.as_str(), " ", name.as_str(), ";\n"]);
        name
    }

    fn fresh_name(&mut self, sigil: char) -> Name {
        self.fresh_count += 1;
        generated(&format!("{sigil}{}{}", self.fresh_stem, self.fresh_count - 1))
    }

    pub(super) fn unsuitable(&self, place: &Anchored<'_>, reason: &'static str) -> EditError {
        EditError::Unsuitable { reason, line: self.line_at(place.span.start()) }
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.lines.get_or_init(|| LineIndex::new(&self.document.source)).line_and_column(offset).0
    }
}

impl<I> fmt::Debug for Editor<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Editor").finish_non_exhaustive()
    }
}
