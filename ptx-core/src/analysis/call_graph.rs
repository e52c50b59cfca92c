//! Which functions call which.

use std::fmt;

use foldhash::HashSet;
use ptx_grammar::collect::{CollectVec, PushEach};

use super::index::ModuleIndex;
use super::index::entity::{Call, CallKind, Entity, EntityId};
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::resolver::ResolveError;
use crate::tree::module::Module;

/// The calls between the kernels and functions of a module, those through pointers included.
///
/// A call of an `.alias` counts as one of the function that it stands for. A name that the module
/// does not have makes no calls, and has no callers.
pub struct CallGraph(pub(super) ModuleIndex);

/// One call, with the functions that it may reach.
#[derive(Clone, Copy)]
pub struct CallSite<'g> {
    graph: &'g CallGraph,
    call: &'g Call,
}

impl<I: InstructionSet> Module<I> {
    /// Finds which functions each kernel and function may call.
    pub fn call_graph(&self) -> Result<CallGraph, ResolveError> {
        self.index().map(CallGraph).map_err(|_| ResolveError::TooManyTargets)
    }
}

impl CallGraph {
    /// Returns the names of all kernels and functions, defined or not, as they first appear.
    pub fn functions(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().filter_map(|(_, entity)| Some(&entity.signature()?.name))
    }

    /// Returns whether the module has the body of `function`. If not, what it calls is not known.
    pub fn is_defined(&self, function: &str) -> bool {
        self.named(function).is_some_and(|it| it.is_defined && it.aliasee.is_none())
    }

    /// Returns the calls in the body of `caller`, in the order written.
    pub fn calls(&self, caller: &str) -> impl Iterator<Item = CallSite<'_>> + use<'_> {
        let calls = self.named(caller).into_iter().flat_map(|function| &function.calls);
        calls.map(|call| CallSite { graph: self, call })
    }

    /// Returns the functions that `caller` may call, each once.
    pub fn callees(&self, caller: &str) -> Vec<&Name> {
        self.search(self.named(caller).map_or(&[], |it| &it.calls), false)
    }

    /// Returns the functions that may call `callee`, each once. This looks at every call of the module.
    pub fn callers(&self, callee: &str) -> Vec<&Name> {
        let Some(callee) = self.0.function(callee) else { return Vec::new() };
        let leads_to_it = |(id, _)| self.behind(id).any(|function| function == callee);
        let leads_to_it = self.0.iter().map(leads_to_it).collect_vec();
        let calls_it = |it: &&Entity| it.calls.iter().any(|call| leads_to_it[call.target as usize]);
        self.0
            .iter()
            .map(|(_, entity)| entity)
            .filter(calls_it)
            .filter_map(Entity::name)
            .collect_vec()
    }

    /// Returns the functions that `caller` may reach through one call or more, nearest first.
    pub fn reachable_from(&self, caller: &str) -> Vec<&Name> {
        self.search(self.named(caller).map_or(&[], |it| &it.calls), true)
    }

    /// Returns whether `function` may call itself, directly or through others.
    pub fn is_recursive(&self, function: &str) -> bool {
        self.reachable_from(function).iter().any(|&name| name == function)
    }

    fn named(&self, name: &str) -> Option<&Entity> {
        Some(&self.0[self.0.function(name)?])
    }

    /// Returns the functions that a call with this target may run.
    fn behind(&self, target: EntityId) -> impl Iterator<Item = EntityId> {
        let listed =
            if self.0[target].signature().is_some() { &[][..] } else { &self.0[target].names };
        let all = std::iter::once(target).chain(listed.iter().copied());
        all.filter(|&id| self.0[id].signature().is_some())
            .map(|id| self.0[id].aliasee.unwrap_or(id))
    }

    /// Returns the callees of `calls`, and if the search is transitive, theirs too.
    fn search<'g>(&'g self, mut calls: &'g [Call], is_transitive: bool) -> Vec<&'g Name> {
        let (mut seen_targets, mut seen) = (HashSet::default(), HashSet::default());
        let mut found = Vec::new();
        for next in 0.. {
            for call in calls.iter().filter(|call| seen_targets.insert(call.target)) {
                found.push_each(self.behind(call.target).filter(|&callee| seen.insert(callee)));
            }
            let Some(&callee) = found.get(next).filter(|_| is_transitive) else { break };
            calls = &self.0[callee].calls;
        }
        found.into_iter().filter_map(|id| self.0[id].name()).collect_vec()
    }
}

impl<'g> CallSite<'g> {
    /// Returns the instruction that makes the call.
    pub fn statement(self) -> StatementId {
        self.call.statement
    }

    /// Returns how the call names what it calls.
    pub fn kind(self) -> CallKind {
        self.call.kind
    }

    /// Returns the functions that the call may reach, each once.
    pub fn callees(self) -> impl ExactSizeIterator<Item = &'g Name> {
        self.graph.search(std::slice::from_ref(self.call), false).into_iter()
    }
}

impl fmt::Debug for CallGraph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.functions().map(|name| (name, self.callees(name.as_str())));
        formatter.debug_map().entries(entries).finish()
    }
}

impl fmt::Debug for CallSite<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} call of {:?}", self.kind(), Vec::from_iter(self.callees()))
    }
}
