//! The parts of a module as lines, each with its local names set apart from the rest of its text.

use std::fmt::Display;

use foldhash::{HashMap, HashSet};

use super::change::Subject;
use super::names::StableNames;
use crate::base::span::{Span, Spanned};
use crate::edit::naming::{covered_special_register, is_plain_register};
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::mentions::{Mentions, TooManyTargets};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::function::{Parameter, Signature};
use crate::tree::header::Header;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::variable::{Declarator, VariableDeclaration};
use crate::tree::visit::VisitMut;

/// A long initial value is cut into lines of this many elements.
const VALUES_IN_A_LINE: usize = 16;

pub(super) struct Line {
    pub text: String,
    pub offset: usize,
    /// The text without its local names. Two lines with one shape have as many `locals`.
    pub shape: String,
    /// The registers, labels, parameters and variables of the function, as it numbers them.
    pub locals: Vec<u32>,
    pub is_label: bool,
}

/// The lines of one part of a module.
pub(super) struct Listing<'a> {
    pub subject: Subject,
    pub name: &'a str,
    /// The name by which the other build's version is found.
    pub stable_name: String,
    pub lines: Vec<Line>,
    /// The declaration of each local name that is a plain register. Such declarations have no lines.
    pub registers: Vec<Option<(&'a VariableDeclaration, &'a Declarator)>>,
}

/// Returns the parts of `module`, in the order written.
pub(super) fn listings<I: InstructionSet>(
    module: &Module<I>,
) -> Result<Vec<Listing<'_>>, TooManyTargets> {
    let defined = HashSet::from_iter(module.functions().map(|function| function.name()));
    let mut lister = Lister { stable_names: StableNames::of(module), ..Lister::default() };
    let mut mentions = Mentions::without_debug_data();
    lister.add_header(&module.header);
    module.walk_with_symbols(|node, symbols| match node {
        Node::Item(Item::Function(function)) => {
            lister.note_declarations(symbols, Spelling::Free);
            lister.add_signature::<I>(&function.signature, Some(symbols));
        }
        Node::Item(Item::Prototype(prototype)) if !defined.contains(&prototype.signature.name) => {
            lister.add_signature::<I>(&prototype.signature, None);
        }
        Node::Item(Item::Variable(variable)) => lister.add_variables(variable),
        Node::Item(item @ (Item::Alias(_) | Item::Pragma(_) | Item::Metadata(_))) => {
            lister.open(Subject::Directives, "");
            item.to_string().lines().for_each(|line| lister.add_plain(&line, item.span()));
        }
        Node::Item(_) => {}
        Node::Statement(
            Statement::Loc(_) | Statement::LocIntermediate(_) | Statement::Block(_),
        ) => {}
        Node::Statement(Statement::Variable(variable))
            if variable.declarators.iter().all(|it| is_plain_register(variable, it)) =>
        {
            lister.note_declarations(symbols, Spelling::Register);
        }
        Node::Statement(statement) => {
            lister.note_declarations(symbols, Spelling::Free);
            let mut blank = statement.clone();
            Blanker.visit_statement(&mut blank);
            let mut line = Line::new(statement, &blank, statement.span());
            line.is_label = matches!(statement, Statement::Label(_));
            mentions
                .for_each(&node, symbols, &mut |it| lister.add_name(&mut line, it.name, it.symbol));
            lister.add(line);
        }
    });
    mentions.finish().map(|()| lister.listings)
}

impl Line {
    fn new(text: &dyn Display, shape: &dyn Display, span: Span) -> Self {
        // A prototype prints each parameter on a line of its own.
        let text = text.to_string().replace("\n\t", " ").replace('\n', " ");
        Self {
            text,
            offset: span.start(),
            shape: shape.to_string(),
            locals: Vec::new(),
            is_label: false,
        }
    }
}

/// Gives all names one spelling.
struct Blanker;

impl<I: InstructionSet> VisitMut<I> for Blanker {
    fn visit_name(&mut self, name: &mut Name) {
        *name = Name::from_lexed(b"x");
    }
}

/// How much the spelling of a local name matters.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Any name will do, and of the declaration only the type is compared.
    Register,
    /// Any name will do, and the declaration is compared as a line.
    Free,
    /// The name must stay: it picks a member of a range, or `ptxas` takes it for a special register.
    Fixed,
}

#[derive(Default)]
struct Lister<'a> {
    listings: Vec<Listing<'a>>,
    stable_names: StableNames<'a>,
    indexes: HashMap<(Subject, &'a str), usize>,
    /// The listing that lines now go to.
    current: usize,
    /// How much the spelling matters, for each declaration inside a function.
    spellings: HashMap<SymbolId, Spelling>,
    /// The number of each local name within its listing.
    numbers: HashMap<SymbolId, u32>,
}

impl<'a> Lister<'a> {
    fn open(&mut self, subject: Subject, name: &'a str) {
        self.current = *self.indexes.entry((subject, name)).or_insert(self.listings.len());
        if self.current == self.listings.len() {
            let (stable_name, (lines, registers)) =
                (self.stable_names.get(name).to_owned(), Default::default());
            self.listings.push(Listing { subject, name, stable_name, lines, registers });
        }
    }

    fn add(&mut self, line: Line) {
        self.listings[self.current].lines.push(line);
    }

    /// Adds a line that has no local names.
    fn add_plain(&mut self, text: &dyn Display, span: Span) {
        self.add(Line::new(text, &self.stable_names.in_text(text.to_string()), span));
    }

    fn add_header(&mut self, header: &Header) {
        self.open(Subject::Header, "");
        self.add_plain(&format_args!(".version {}", header.version), header.version_span);
        header.targets.iter().for_each(|target| self.add_plain(target, target.span));
        if let Some(size) = header.address_size {
            self.add_plain(&format_args!(".address_size {size}"), header.address_size_span);
        }
    }

    fn add_variables(&mut self, variable: &'a VariableDeclaration) {
        for declarator in &variable.declarators {
            self.open(Subject::Variable, declarator.name.as_str());
            let text = variable.with_declarators(vec![declarator.clone()]).to_string();
            let (head, values) = text.split_at(text.find(" = {").map_or(text.len(), |at| at + 2));
            let mut shape = self.stable_names.in_text(head.to_owned());
            // Other modules and the host see the exact name of a variable with a linkage.
            shape.extend(variable.linkage.map(|_| declarator.name.as_str()));
            self.add(Line::new(&head, &shape, declarator.span));
            for row in Vec::from_iter(values.split_inclusive(',')).chunks(VALUES_IN_A_LINE) {
                self.add_plain(&row.concat().trim_start(), declarator.span);
            }
        }
    }

    /// Adds a line for the name with the results, and one for each parameter and directive.
    ///
    /// A prototype has no `symbols`, since the names of its parameters mean nothing.
    fn add_signature<I: InstructionSet>(
        &mut self,
        signature: &'a Signature,
        symbols: Option<&SymbolTable<'a>>,
    ) {
        let subject = if signature.is_kernel() { Subject::Kernel } else { Subject::Function };
        self.open(subject, signature.name.as_str());
        if symbols.is_none() && !self.listings[self.current].lines.is_empty() {
            return;
        }
        let head =
            Signature { parameters: Vec::new(), directives: Vec::new(), ..signature.clone() };
        let mut blank = head.clone();
        VisitMut::<I>::visit_signature(&mut Blanker, &mut blank);
        let ending = if symbols.is_some() { "" } else { ";" };
        let text =
            |head: &Signature| format!("{}{ending}", head.to_string().trim_end_matches("()"));
        let mut line = Line::new(&text(&head), &text(&blank), signature.span);
        if signature.is_kernel() || signature.linkage.is_some() {
            line.shape.push_str(signature.name.as_str());
        }
        self.add_parameters(line, &signature.returns, symbols);
        for parameter in &signature.parameters {
            let blank = Parameter { name: None, ..parameter.clone() };
            let line = Line::new(parameter, &blank, parameter.span);
            self.add_parameters(line, std::slice::from_ref(parameter), symbols);
        }
        signature.directives.iter().for_each(|directive| self.add_plain(directive, directive.span));
    }

    fn add_parameters(
        &mut self,
        mut line: Line,
        parameters: &[Parameter],
        symbols: Option<&SymbolTable<'a>>,
    ) {
        for name in parameters.iter().filter_map(|parameter| parameter.name.as_ref()) {
            if let Some(symbols) = symbols {
                self.add_name(&mut line, name.as_str(), symbols.resolve(name));
            }
        }
        self.add(line);
    }

    /// Records the names that the current node declares as local ones, except those of functions.
    fn note_declarations(&mut self, symbols: &SymbolTable<'a>, spelling: Spelling) {
        for symbol in symbols.declared() {
            let is_fixed = spelling == Spelling::Free
                && (symbol.count().is_some()
                    || covered_special_register(symbol.declared_name(), None).is_some());
            if !matches!(symbol.declaration(), Declaration::Function(_)) {
                let spelling = if is_fixed { Spelling::Fixed } else { spelling };
                self.spellings.insert(symbol.id().group(), spelling);
            }
        }
    }

    fn add_name(&mut self, line: &mut Line, name: &str, symbol: Option<Symbol<'a>>) {
        let spelling = symbol.and_then(|symbol| match symbol.kind() {
            // A branch can come before its label.
            SymbolKind::Label => Some(Spelling::Free),
            _ => self.spellings.get(&symbol.id().group()).copied(),
        });
        line.shape.extend(match spelling {
            None => [" ", self.stable_names.get(name)],
            Some(Spelling::Fixed) => ["\0", name],
            Some(Spelling::Free | Spelling::Register) => ["\0", ""],
        });
        let Some((symbol, spelling)) = symbol.zip(spelling) else { return };
        let id = if spelling == Spelling::Fixed { symbol.id().group() } else { symbol.id() };
        let registers = &mut self.listings[self.current].registers;
        line.locals.push(*self.numbers.entry(id).or_insert_with(|| {
            registers.push(match symbol.declaration() {
                Declaration::Variable(variable, declarator) if spelling == Spelling::Register => {
                    Some((variable, declarator))
                }
                _ => None,
            });
            registers.len() as u32 - 1
        }));
    }
}
