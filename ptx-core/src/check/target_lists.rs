//! `.calltargets` and `.branchtargets`.

use foldhash::HashMap;

use super::Context;
use crate::releases::gate;
use crate::{BranchTargets, CallTargets, Code, ListedName, SymbolId, SymbolKind};

/// How many functions of a list each call through it is compared with, which keeps the cost linear.
const MOST_COMPARED_CALLEES: usize = 16;

#[derive(Default)]
pub(super) struct TargetLists {
    /// For the first name of a `name<count>`, the count already found declared.
    verified: HashMap<SymbolId, u32>,
}

impl TargetLists {
    pub fn check_call_targets(&mut self, context: &mut Context<'_>, list: &CallTargets) {
        context.require_word(gate!(2, 1, sm 20), ".calltargets");
        let kinds = [SymbolKind::Function, SymbolKind::Kernel];
        self.check_entries(context, &list.targets, &kinds, "a function");
        let names = list.targets.iter().flat_map(|entry| entry.names_from(0));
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
            let first =
                entry.count.and_then(|_| context.symbols.resolve(&entry.names_from(0).next()?));
            let first = first.filter(|first| kinds.contains(&first.kind()));
            let mut unkept = 0;
            let verified =
                first.map_or(&mut unkept, |first| self.verified.entry(first.id()).or_default());
            for name in entry.names_from(*verified) {
                match context.resolve(&name) {
                    Some(symbol) if kinds.contains(&symbol.kind()) => *verified += 1,
                    Some(symbol) => {
                        context.report_misuse(Code::InvalidDirective, &name, symbol, expected);
                        break;
                    }
                    None => break,
                }
            }
        }
    }
}
