//! `.calltargets` and `.branchtargets`.

use foldhash::{HashMap, HashSet};

use super::redeclaration::interface_difference;
use crate::base::diagnostic::Code;
use crate::base::limits::MAX_LISTED_BYTES;
use crate::check::context::Context;
use crate::lex::name::Name;
use crate::symbols::mentions::TooManyTargets;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::tree::flow::{BranchTargets, CallTargets, ListedName};
use crate::tree::function::Signature;
use crate::tree::initializer::Initializer;
use crate::tree::variable::VariableDeclaration;
use crate::vocabulary::releases::gate;

/// How many different signatures a list may have. Each call through it is compared with them all.
const MOST_SIGNATURES: usize = 64;

#[derive(Default)]
pub(super) struct TargetLists<'a> {
    /// The length of the names that ranges have stood for so far.
    listed_bytes: usize,
    /// For each `.calltargets` list or table of functions, the signatures that a call must fit.
    pub callees: HashMap<SymbolId, Vec<&'a Signature>>,
}

impl<'a> TargetLists<'a> {
    /// Notes the first function of each table, since `ptxas` checks a call through the table against that one.
    pub fn note_tables(&mut self, context: &Context<'a>, variable: &VariableDeclaration) {
        for (declarator, table) in variable.declarators.iter().zip(context.symbols.declared()) {
            if let (Some(Initializer::List(list)), None) =
                (&declarator.initializer, variable.vector)
                && let Some(first) = list.iter().next()
                && let Some(address) = first.address()
                && let Some(signature) = context.signature_of(&address.name)
            {
                self.callees.insert(table.id(), vec![signature]);
            }
        }
    }

    pub fn check_call_targets(&mut self, context: &Context<'a>, list: &CallTargets) {
        context.require_word(gate!(2, 1, sm 20), ".calltargets");
        let (kinds, mut distinct) = ([SymbolKind::Function, SymbolKind::Kernel], Vec::new());
        let mut seen = HashSet::default();
        self.check_entries(context, &list.targets, &kinds, "a function", &mut |symbol| {
            if let Declaration::Function(new) = symbol.declaration()
                && distinct.len() <= MOST_SIGNATURES
                && seen.insert(symbol.id())
                && distinct.iter().all(|&old| interface_difference(new, old).is_some())
            {
                distinct.push(new);
            }
        });
        if distinct.len() > MOST_SIGNATURES {
            let message = format!("the list has over {MOST_SIGNATURES} different signatures");
            context.error(Code::Limit, list.span, message);
        }
        self.callees.extend(context.symbols.declared().next().map(|list| (list.id(), distinct)));
    }

    pub fn check_branch_targets(&mut self, context: &Context<'a>, list: &BranchTargets) {
        context.require_word(gate!(6, 0, sm 30), ".branchtargets");
        // ptxas takes the label of another list, or of this one, as a label.
        let kinds = [SymbolKind::Label, SymbolKind::BranchTargets];
        self.check_entries(context, &list.targets, &kinds, "a label", &mut |_| {});
    }

    fn check_entries(
        &mut self,
        context: &Context<'a>,
        entries: &[ListedName],
        kinds: &[SymbolKind],
        expected: &str,
        visit: &mut dyn FnMut(Symbol<'a>),
    ) {
        for entry in entries {
            for name in entry.names() {
                if entry.count.is_some() && !self.has_room_for(context, &name) {
                    return;
                }
                let Some(symbol) = context.resolve(&name) else { break };
                if !kinds.contains(&symbol.kind()) {
                    context.report_misuse(Code::InvalidDirective, &name, symbol, expected);
                    break;
                }
                visit(symbol);
            }
        }
    }

    /// Counts one name of a range, and reports the first that is past the limit.
    fn has_room_for(&mut self, context: &Context<'_>, name: &Name) -> bool {
        if self.listed_bytes <= MAX_LISTED_BYTES {
            self.listed_bytes += name.as_bytes().len();
            if self.listed_bytes > MAX_LISTED_BYTES {
                context.error(Code::Limit, context.statement, TooManyTargets::message());
            }
        }
        self.listed_bytes <= MAX_LISTED_BYTES
    }
}
