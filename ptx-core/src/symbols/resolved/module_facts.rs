//! What the functions of one module share while they are resolved.

use foldhash::HashSet;

use super::resolver::ResolveError;
use super::tables::Site;
use crate::base::limits::MAX_IMPLIED_EDGES;
use crate::instruction::view::summary::SummaryCache;
use crate::lex::name::Name;
use crate::symbols::symbol::{Declaration, SymbolId, SymbolKind};
use crate::symbols::table::{Declared, SymbolTable};
use crate::tree::function::{FunctionDirective, FunctionDirectiveKind};
use crate::tree::variable::Linkage;

/// What resolving has learnt of a module so far.
#[derive(Default)]
pub(super) struct ModuleFacts {
    pub summaries: SummaryCache,
    /// Indexed by the number of a declaration in the symbol table.
    sites: Vec<Site>,
    /// The functions, prototypes and lists of callees through which a call never returns.
    pub never_return: HashSet<SymbolId>,
    pub implied_edges: usize,
}

impl ModuleFacts {
    /// Records where the symbols of the walk's current node are declared.
    #[inline]
    pub fn note_declarations(&mut self, symbols: &SymbolTable<'_>, item: u32, statement: u32) {
        for (declared, part) in symbols.declarations().iter().zip(0..) {
            self.note_declaration(declared, Site { item, statement, part });
        }
    }

    fn note_declaration(&mut self, &Declared { symbol, earlier }: &Declared<'_>, site: Site) {
        let index = symbol.id().declaration as usize;
        if self.sites.len() <= index {
            self.sites.resize(index + 1, Site::NOWHERE);
        }
        // As in the symbol table, a variable's definition takes the place of its `.extern` declaration.
        let replaces_extern = symbol.kind() == SymbolKind::Variable
            && matches!(
                earlier.map(|earlier| earlier.declaration()),
                Some(Declaration::Variable(variable, _)) if variable.linkage == Some(Linkage::Extern)
            );
        if self.sites[index] == Site::NOWHERE || replaces_extern {
            self.sites[index] = site;
        }
        let directives: &[FunctionDirective] = match symbol.declaration() {
            Declaration::Function(signature) => &signature.directives,
            Declaration::CallPrototype(prototype) => &prototype.directives,
            _ => &[],
        };
        if directives.iter().any(|directive| directive.kind == FunctionDirectiveKind::NoReturn) {
            self.never_return.insert(symbol.id());
        }
    }

    pub fn site(&self, id: SymbolId) -> Site {
        self.sites.get(id.declaration as usize).copied().unwrap_or(Site::NOWHERE)
    }

    /// Counts edges that no text spells out one by one, and refuses those past the limit.
    pub fn add_implied_edges(&mut self, count: usize, function: &Name) -> Result<(), ResolveError> {
        self.implied_edges += count;
        if self.implied_edges > MAX_IMPLIED_EDGES {
            return Err(ResolveError::TooManyEdges { function: function.clone() });
        }
        Ok(())
    }
}
