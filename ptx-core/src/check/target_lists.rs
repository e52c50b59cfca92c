//! `.calltargets` and `.branchtargets`.

use super::context::Context;
use crate::base::diagnostic::Code;
use crate::base::limits::MAX_LISTED_BYTES;
use crate::lex::name::Name;
use crate::symbols::mentions::TooManyTargets;
use crate::symbols::symbol::SymbolKind;
use crate::tree::flow::{BranchTargets, CallTargets, ListedName};
use crate::vocabulary::releases::gate;

/// How many functions of a list each call through it is compared with, which keeps the cost linear.
const MOST_COMPARED_CALLEES: usize = 16;

#[derive(Default)]
pub(super) struct TargetLists {
    /// The length of the names that ranges have stood for so far.
    listed_bytes: usize,
    listed_before_function: usize,
}

impl TargetLists {
    pub fn start_function(&mut self) {
        self.listed_before_function = self.listed_bytes;
    }

    /// Stops counting the lists of the current function.
    pub fn forget_function(&mut self) {
        self.listed_bytes = self.listed_before_function;
    }

    pub fn check_call_targets(&mut self, context: &mut Context<'_>, list: &CallTargets) {
        context.require_word(gate!(2, 1, sm 20), ".calltargets");
        let kinds = [SymbolKind::Function, SymbolKind::Kernel];
        self.check_entries(context, &list.targets, &kinds, "a function");
        let names = list.targets.iter().flat_map(ListedName::names);
        let names = names.take(MOST_COMPARED_CALLEES);
        let callees = names.filter_map(|name| context.signature_of(&name)).collect();
        if let Some(declared) = context.symbols.declarations().first() {
            context.callees.insert(declared.symbol.id(), callees);
        }
    }

    pub fn check_branch_targets(&mut self, context: &mut Context<'_>, list: &BranchTargets) {
        context.require_word(gate!(6, 0, sm 30), ".branchtargets");
        // ptxas takes the label of another list, or of this one, as a label.
        let kinds = [SymbolKind::Label, SymbolKind::BranchTargets];
        self.check_entries(context, &list.targets, &kinds, "a label");
    }

    fn check_entries(
        &mut self,
        context: &mut Context<'_>,
        entries: &[ListedName],
        kinds: &[SymbolKind],
        expected: &str,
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
            }
        }
    }

    /// Counts one name of a range, and reports the first that is past the limit.
    fn has_room_for(&mut self, context: &mut Context<'_>, name: &Name) -> bool {
        if self.listed_bytes <= MAX_LISTED_BYTES {
            self.listed_bytes += name.as_bytes().len();
            if self.listed_bytes > MAX_LISTED_BYTES {
                context.error(Code::Limit, context.statement, TooManyTargets::message());
            }
        }
        self.listed_bytes <= MAX_LISTED_BYTES
    }
}
