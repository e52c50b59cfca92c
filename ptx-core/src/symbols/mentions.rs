//! Every place where a name is written, with what it means there.

use foldhash::HashMap;

use super::symbol::SymbolKind;
use super::symbol::{Declaration, Symbol};
use super::table::{Declared, SymbolTable};
use super::walk::Node;
use crate::base::limits::MAX_LISTED_BYTES;
use crate::base::span::{Span, Spanned};
use crate::instruction::locate::Locator;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::lex::name::Name;
use crate::tree::debug::{DebugSymbol, Loc};
use crate::tree::flow::ListedName;
use crate::tree::function::Alias;
use crate::tree::initializer::Initializer;
use crate::tree::module::{Item, Module};
use crate::tree::section::{Data, DwarfLine, Section, SectionEntry};
use crate::tree::statement::{Guard, Statement};

/// One name in one node.
pub(crate) struct Mention<'n, 'a> {
    /// The name. That of a declaration such as `%r<8>` is the prefix.
    pub name: &'n str,
    /// Nothing if it is not declared.
    pub symbol: Option<Symbol<'a>>,
    pub usage: Usage<'n>,
    /// Text in which the name is the first such word after the mention before it.
    pub within: Span,
    /// Where the mnemonic starts, if the name is in an instruction.
    mnemonic: Option<usize>,
}

impl Mention<'_, '_> {
    /// Finds the name in `source`, given where the mention before it is. For a name of a range,
    /// that is the whole of `case<3>`.
    pub fn locate(&self, source: &[u8], previous: Span) -> Option<Span> {
        let rest =
            Locator::new(source, self.within).with_mnemonic_at(self.mnemonic).after(previous.end());
        match self.usage {
            Usage::InRange(_, 1..) => Some(previous),
            Usage::InRange(entry, _) => {
                let prefix = rest.word(entry.name.as_str())?;
                Some(Span::new(prefix.start(), rest.after(prefix.end()).word(">")?.end()))
            }
            Usage::Initializer => rest.name_in_initializer(self.name),
            Usage::Declaration | Usage::Code | Usage::Debug => rest.word(self.name),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Usage<'n> {
    Declaration,
    /// In an instruction, an alias or a list of targets.
    Code,
    /// As the name with this number of a range such as `case<3>`.
    InRange(&'n ListedName, u32),
    Initializer,
    /// In debug data, where `ptxas` lets a name be undeclared.
    Debug,
}

/// The ranges in lists of targets come to more than [`MAX_LISTED_BYTES`].
pub(crate) struct TooManyTargets;

impl TooManyTargets {
    pub fn message() -> String {
        format!("the ranges in lists of targets spell over {MAX_LISTED_BYTES} bytes of names")
    }
}

/// Finds the names in the nodes of one module, in the order written.
pub(crate) struct Mentions<'a> {
    /// Debug data ignores scopes: it sees section labels, then the module's names, then the rest.
    debug_names: HashMap<&'a str, Symbol<'a>>,
    listed_bytes: usize,
}

impl<'a> Mentions<'a> {
    pub fn new<I>(module: &'a Module<I>) -> Self {
        let mut debug_names = HashMap::default();
        let has_debug_data = |item| matches!(item, &Item::Section(_) | &Item::Dwarf(_));
        if module.items.iter().any(has_debug_data) {
            let (mut ranks, mut labels) = (HashMap::default(), 0..);
            let mut offer = |symbol: Symbol<'a>, rank: u8| {
                let name = symbol.declared_name();
                if ranks.get(name).is_none_or(|&best| rank < best) {
                    ranks.insert(name, rank);
                    debug_names.insert(name, symbol);
                }
            };
            module.walk_with_symbols(|node, symbols| {
                if let Node::Item(Item::Section(section)) = node {
                    for (entry, index) in section.entries.iter().zip(&mut labels) {
                        if let SectionEntry::Label(label) = entry {
                            offer(Symbol::section_label(label, index), 0);
                        }
                    }
                }
                for symbol in symbols.declared() {
                    let is_function = matches!(symbol.declaration(), Declaration::Function(_));
                    if !symbol.is_register() && symbol.count().is_none() {
                        offer(symbol, if is_function || symbols.depth() == 0 { 1 } else { 2 });
                    }
                }
            });
        }
        Self { debug_names, listed_bytes: 0 }
    }

    /// A finder for which every name in debug data is undeclared. It needs no pass over the module.
    pub fn without_debug_data() -> Self {
        Self { debug_names: HashMap::default(), listed_bytes: 0 }
    }

    /// Calls `visit` with each name in `node`, but not in the statements inside it.
    ///
    /// The parameters of prototypes are left out, since their names mean nothing.
    pub fn for_each<I: InstructionSet>(
        &mut self,
        node: &Node<'a, I>,
        symbols: &SymbolTable<'a>,
        visit: &mut dyn FnMut(Mention<'_, 'a>),
    ) {
        let mut finder = Finder { mentions: self, symbols, visit, mnemonic: None };
        finder.declarations();
        match *node {
            Node::Statement(Statement::Instruction(statement)) => {
                let view = statement.instruction.view();
                finder.instruction(statement.guard.as_ref(), view, statement.span);
            }
            Node::Statement(Statement::Loc(loc)) => finder.loc(loc),
            Node::Statement(Statement::CallTargets(list)) => finder.list(&list.targets, list.span),
            Node::Statement(Statement::BranchTargets(list)) => {
                finder.list(&list.targets, list.span);
            }
            Node::Statement(Statement::Alias(alias)) => finder.alias(alias),
            Node::Item(Item::Alias(alias)) => finder.alias(alias),
            Node::Item(Item::Section(section)) => finder.section(section),
            Node::Item(Item::Dwarf(dwarf)) => {
                if let DwarfLine::Data(data) = &dwarf.line {
                    // The text starts with a word that could be the name.
                    let start = dwarf.span.start() + "@@DWARF".len();
                    finder.data(data, Span::new(start, dwarf.span.end()));
                }
            }
            _ => {}
        }
    }

    /// Returns the length of the names that ranges have stood for so far.
    pub fn listed_bytes(&self) -> usize {
        self.listed_bytes
    }

    /// Tells whether every name was visited.
    pub fn finish(self) -> Result<(), TooManyTargets> {
        if self.listed_bytes > MAX_LISTED_BYTES { Err(TooManyTargets) } else { Ok(()) }
    }
}

struct Finder<'f, 'a> {
    mentions: &'f mut Mentions<'a>,
    symbols: &'f SymbolTable<'a>,
    visit: &'f mut dyn FnMut(Mention<'_, 'a>),
    mnemonic: Option<usize>,
}

impl<'a> Finder<'_, 'a> {
    fn in_scope(&mut self, name: &Name, usage: Usage<'_>, within: Span) {
        let symbol = self.symbols.resolve(name);
        (self.visit)(Mention {
            name: name.as_str(),
            symbol,
            usage,
            within,
            mnemonic: self.mnemonic,
        });
    }

    fn in_debug_data(&mut self, name: &Name, within: Span) {
        let symbol = self.mentions.debug_names.get(name.as_str()).copied();
        (self.visit)(Mention {
            name: name.as_str(),
            symbol,
            usage: Usage::Debug,
            within,
            mnemonic: None,
        });
    }

    fn declarations(&mut self) {
        let declarations = self.symbols.declarations();
        // The table has a function before its results, and the text has it after them.
        let is_result = |each: &&Declared<'_>| each.symbol.kind() == SymbolKind::ReturnParameter;
        let results = declarations.iter().filter(is_result);
        for &Declared { symbol, .. } in
            results.chain(declarations.iter().filter(|each| !is_result(each)))
        {
            self.declaration(symbol, symbol.span());
            if let Declaration::Variable(_, declarator) = symbol.declaration() {
                let mut visit = |value: &Initializer| {
                    if let Some(address) = value.address() {
                        self.in_scope(&address.name, Usage::Initializer, declarator.span);
                    }
                };
                match &declarator.initializer {
                    Some(Initializer::List(list)) => list.non_constants().for_each(|it| visit(&it)),
                    other => other.iter().for_each(visit),
                }
            }
        }
    }

    fn declaration(&mut self, symbol: Symbol<'a>, within: Span) {
        let (name, usage) = (symbol.declared_name(), Usage::Declaration);
        (self.visit)(Mention {
            name,
            symbol: Some(symbol),
            usage,
            within,
            mnemonic: self.mnemonic,
        });
    }

    fn instruction(&mut self, guard: Option<&Guard>, view: InstructionView<'_>, span: Span) {
        self.mnemonic = Some(view.span().start());
        if let Some(guard) = guard {
            self.in_scope(&guard.predicate, Usage::Code, span);
        }
        for value in view.values() {
            value.for_each_name(&mut |name| self.in_scope(name, Usage::Code, span));
        }
    }

    fn list(&mut self, entries: &[ListedName], span: Span) {
        for entry in entries {
            if entry.count.is_none() {
                self.in_scope(&entry.name, Usage::Code, span);
                continue;
            }
            for (name, number) in entry.names().zip(0..) {
                self.mentions.listed_bytes += name.as_bytes().len();
                if self.mentions.listed_bytes > MAX_LISTED_BYTES {
                    return;
                }
                self.in_scope(&name, Usage::InRange(entry, number), span);
            }
        }
    }

    fn alias(&mut self, alias: &Alias) {
        self.in_scope(&alias.alias, Usage::Code, alias.span);
        self.in_scope(&alias.aliasee, Usage::Code, alias.span);
    }

    fn loc(&mut self, loc: &Loc) {
        if let Some(inlining) = &loc.inlining
            && let DebugSymbol::Name(name) = &inlining.function_name
        {
            self.in_debug_data(name, loc.span);
        }
    }

    fn section(&mut self, section: &Section) {
        for entry in &section.entries {
            match entry {
                SectionEntry::Data(data) => self.data(data, section.span),
                SectionEntry::Label(label) => {
                    if let Some(&first) = self.mentions.debug_names.get(label.name.as_str()) {
                        self.declaration(first, label.span);
                    }
                }
            }
        }
    }

    fn data(&mut self, data: &Data, span: Span) {
        match data {
            Data::Address { symbol: DebugSymbol::Name(name), .. } => self.in_debug_data(name, span),
            Data::Difference { end, start, .. } => {
                self.in_debug_data(end, span);
                self.in_debug_data(start, span);
            }
            _ => {}
        }
    }
}
