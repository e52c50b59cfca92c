//! The edits that can be made to a document.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::anchors::{Anchor, Place, Places};
use super::document::Document;
use super::error::{EditError, Refusal};
use super::footprint::Footprint;
use super::locals::Locals;
use super::naming::{generated, unused_tags};
use super::pending::{Edit, Spot};
use super::snippet::{Snippet, SnippetParser};
use super::splice::Kind;
use crate::base::line_index::LineIndex;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::resolver::ResolveError;
use crate::symbols::symbol::Symbol;
use crate::tree::function::{Function, FunctionDirective, Parameter};
use crate::tree::header::Header;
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
    pub(super) parser: SnippetParser<I>,
    pub(super) places: Places<'a>,
    /// The function of each body.
    pub(super) functions: Vec<&'a Function<I>>,

    pub(super) edits: Vec<Edit<'a>>,
    /// For the start of each instruction that was changed in part, its index among `edits`.
    pub(super) changed: HashMap<usize, usize>,
    pub(super) header: Option<Header>,
    pub(super) signatures: HashMap<&'a Name, SignatureChanges>,
    /// The arguments to add to each call.
    pub(super) arguments: HashMap<StatementId, Vec<String>>,
    /// What fresh names start with after their sigil, and how many there are.
    fresh_stem: String,
    fresh_count: usize,
    /// The registers to declare at the start of each body, by their types.
    pub(super) fresh_registers: Vec<Vec<(ScalarType, Vec<Name>)>>,

    // These are worked out when an edit first needs them.
    pub(super) callers: OnceLock<Result<HashMap<Name, Callers>, EditError>>,
    pub(super) address_names: OnceLock<Vec<AddressName<'a>>>,
    resolved: OnceLock<Result<Vec<ResolvedFunction>, ResolveError>>,
    lines: OnceLock<LineIndex<'a>>,
    locals: HashMap<usize, Locals<'a>>,
}

/// What changes in the signature of a function and in its prototypes.
#[derive(Default)]
pub(super) struct SignatureChanges {
    pub parameters: Vec<Parameter>,
    /// For each keyword, the directive that is to stand for all that have it, if any.
    pub directives: Vec<(&'static str, Option<FunctionDirective>)>,
}

/// A name in an address: the start of its statement, the name, and what it refers to there.
pub(super) type AddressName<'a> = (usize, &'a Name, Symbol<'a>);

/// How a module uses one of its functions.
#[derive(Default)]
pub(super) struct Callers {
    pub calls: Vec<StatementId>,
    /// The first place that takes the function's address or gives it an alias, and which it does.
    pub escape: Option<(Span, &'static str)>,
}

impl<I: InstructionSet> Document<I> {
    /// Starts a set of edits, which [`Editor::finish`] turns into a new document.
    pub fn edit(&self) -> Editor<'_, I> {
        let source = self.source.as_slice();
        Editor {
            document: self,
            parser: SnippetParser::new(self.scope),
            places: Places::new(source, &self.module),
            functions: self.module.functions().collect(),
            edits: Vec::new(),
            changed: HashMap::default(),
            header: None,
            signatures: HashMap::default(),
            arguments: HashMap::default(),
            fresh_stem: unused_tags("fresh", [source]).next().unwrap_or_default(),
            fresh_count: 0,
            fresh_registers: vec![Vec::new(); self.module.functions().count()],
            callers: OnceLock::new(),
            address_names: OnceLock::new(),
            resolved: OnceLock::new(),
            lines: OnceLock::new(),
            locals: HashMap::default(),
        }
    }
}

impl<'a, I: InstructionSet> Editor<'a, I> {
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
        self.insert(anchor, Kind::Before, &code)
    }

    /// Inserts `code` directly after `anchor`, and before any label that follows it.
    ///
    /// The code runs whenever control passes on from the anchor, whether or not its guard held.
    pub fn insert_after(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        self.insert(anchor, Kind::After, &code)
    }

    fn insert(
        &mut self,
        anchor: &dyn Anchor,
        kind: Kind,
        code: &dyn Display,
    ) -> Result<(), EditError> {
        let place = self.places.find(anchor)?;
        self.edits.push(Edit::at(&place, kind, self.parser.snippet(code, place.index.is_some())?));
        Ok(())
    }

    /// Inserts `code` at the start of the body of `function`, where it runs once for each call.
    ///
    /// The code goes directly after the brace, and what it declares is in scope in the whole body.
    /// Code that uses the function's registers or variables goes after the declarations that open
    /// the body, as does all that is inserted later. A declaration that it needs from further down
    /// moves up.
    pub fn insert_at_start(
        &mut self,
        function: &Function<I>,
        code: impl Display,
    ) -> Result<(), EditError> {
        let (body, code) = (self.body_of(function)?, self.parser.snippet(&code, true)?);
        let (names, locals) = (Footprint::of(&self.parser, &code)?.names, self.locals(body));
        let mut needed =
            Vec::from_iter(names.iter().filter_map(|it| locals.declaration(it.as_str())));
        if !needed.is_empty() {
            locals.start = locals.prologue_end;
        }
        needed.sort_by_key(|variable| variable.span.start());
        needed.retain(|it| it.span.start() >= locals.start && locals.moved.insert(it.span.start()));
        let spot = Spot::After(locals.start);
        for variable in needed {
            self.remove(variable)?;
            let copy = Snippet::trusted(variable.to_string());
            self.edits.push(self.in_body(body, spot, Kind::Declarations, copy));
        }
        self.edits.push(self.in_body(body, spot, Kind::After, code));
        Ok(())
    }

    /// Adds variables, prototypes or functions after the header, where all else can use them.
    pub fn add_declaration(&mut self, code: impl Display) -> Result<(), EditError> {
        let (span, style) = (self.document.module.header.span, self.places.header_style);
        let header = Place { span, style, ..Place::default() };
        self.edits.push(Edit::at(&header, Kind::After, self.parser.snippet(&code, false)?));
        Ok(())
    }

    /// Removes `anchor`, and its line if that leaves it blank. Labels before it then mark what follows.
    ///
    /// A `used_bytes_mask` pragma goes with its load, as it does when other code replaces the load.
    pub fn remove(&mut self, anchor: &impl Anchor) -> Result<(), EditError> {
        self.edits.push(Edit::removal(&self.places.find(anchor)?));
        Ok(())
    }

    /// Declares a register for the whole function that `anchor` is in, under a name that the
    /// document has nowhere.
    pub fn fresh_register(
        &mut self,
        anchor: &impl Anchor,
        type_: ScalarType,
    ) -> Result<Name, EditError> {
        let body = self.body_of(anchor)?;
        Ok(self.register_in(body, type_))
    }

    /// Returns a name that the document has nowhere, for a label that new code then declares.
    pub fn fresh_label(&mut self) -> Name {
        self.fresh_name("$")
    }

    /// Returns the index of the body that `anchor` is in or has.
    pub(super) fn body_of(&self, anchor: &dyn Anchor) -> Result<usize, EditError> {
        let place = self.places.find(anchor)?;
        place
            .body
            .ok_or_else(|| self.unsuitable(place.span, "a register needs a function to be in"))
    }

    /// Returns the document's own node at the position of `function`.
    pub(super) fn function(&self, function: &Function<I>) -> Result<&'a Function<I>, EditError> {
        let own = self.functions[self.body_of(function)?];
        (own.name() == function.name()).then_some(own).ok_or(EditError::ForeignNode)
    }

    /// Returns an edit at a spot of a body that belongs to no statement.
    pub(super) fn in_body(&self, body: usize, spot: Spot, kind: Kind, code: Snippet) -> Edit<'a> {
        let style = self.places.bodies[body].style;
        Edit { spot, kind, code, style, body: Some(body), is_same: false }
    }

    pub(super) fn resolved(&self, body: usize) -> Result<&ResolvedFunction, EditError> {
        let all = self.resolved.get_or_init(|| self.document.module.resolve());
        Ok(&all.as_ref().map_err(|error| EditError::Resolve(error.clone()))?[body])
    }

    pub(super) fn locals(&mut self, body: usize) -> &mut Locals<'a> {
        self.locals.entry(body).or_insert_with(|| Locals::new(&self.functions[body].body))
    }

    pub(super) fn register_in(&mut self, body: usize, type_: ScalarType) -> Name {
        let name = self.fresh_name("%");
        match self.fresh_registers[body].iter_mut().find(|(known, _)| *known == type_) {
            Some((_, names)) => names.push(name.clone()),
            None => self.fresh_registers[body].push((type_, vec![name.clone()])),
        }
        name
    }

    fn fresh_name(&mut self, sigil: &str) -> Name {
        self.fresh_count += 1;
        generated(
            &[sigil, &self.fresh_stem, itoa::Buffer::new().format(self.fresh_count - 1)].concat(),
        )
    }

    /// Refuses an edit. A pass may try many and go on, so this does not read the text each time.
    pub(super) fn unsuitable(&self, span: Span, reason: &str) -> EditError {
        let lines = self.lines.get_or_init(|| LineIndex::new(&self.document.source));
        let (line, _) = lines.line_and_column(span.start());
        EditError::Refused { kind: Refusal::Unsuitable, message: reason.to_owned(), line }
    }
}

impl<I> fmt::Debug for Editor<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Editor").finish_non_exhaustive()
    }
}
