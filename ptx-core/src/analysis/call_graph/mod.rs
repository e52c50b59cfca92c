//! Which functions call which.

mod build;

use std::fmt;

use foldhash::HashMap;

use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::resolver::ResolveError;
use crate::tree::module::Module;

/// The calls between the kernels and functions of a module, those through pointers included.
///
/// A call of an `.alias` counts as one of the function that it stands for. A name that the module
/// does not have makes no calls, and has no callers.
pub struct CallGraph {
    functions: Vec<Function>,
    by_name: HashMap<Box<str>, u32>,
    /// Lists of callees. Calls share them, so that many calls through one long table stay cheap.
    lists: Vec<Vec<u32>>,
}

struct Function {
    name: Name,
    is_defined: bool,
    is_address_taken: bool,
    calls: Vec<CallRow>,
}

struct CallRow {
    statement: StatementId,
    kind: CallKind,
    list: u32,
}

/// How a call names what it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallKind {
    /// By the name of the function.
    Direct,
    /// Through a pointer, with a `.calltargets` list or a table of all functions that it can point to.
    Listed,
    /// Through a pointer, with only a prototype.
    ///
    /// The callees are the functions whose address the module takes, and that have as many parameters
    /// and results. The pointer can also come from another module.
    Prototype,
    /// Perhaps: an instruction that no table describes names the callees, or their prototype.
    Assumed,
}

/// One call, with the functions that it may reach.
#[derive(Clone, Copy)]
pub struct CallSite<'g> {
    graph: &'g CallGraph,
    row: &'g CallRow,
}

impl<I: InstructionSet> Module<I> {
    /// Finds which functions each kernel and function may call.
    pub fn call_graph(&self) -> Result<CallGraph, ResolveError> {
        build::build(self)
    }
}

impl CallGraph {
    /// Returns the names of all kernels and functions, defined or not, as they first appear.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.functions.iter().map(|function| &function.name)
    }

    /// Returns whether the module has the body of `function`. If not, what it calls is not known.
    pub fn is_defined(&self, function: &str) -> bool {
        self.named(function).is_some_and(|function| function.is_defined)
    }

    /// Returns whether an instruction or an initial value takes the address of `function`.
    pub fn is_address_taken(&self, function: &str) -> bool {
        self.named(function).is_some_and(|function| function.is_address_taken)
    }

    /// Returns the calls in the body of `caller`, in the order written.
    pub fn calls(&self, caller: &str) -> impl Iterator<Item = CallSite<'_>> + use<'_> {
        let rows = self.named(caller).into_iter().flat_map(|function| &function.calls);
        rows.map(|row| CallSite { graph: self, row })
    }

    /// Returns the functions that `caller` may call, each once.
    pub fn callees(&self, caller: &str) -> Vec<&Name> {
        self.names(self.search(caller, false))
    }

    /// Returns the functions that may call `callee`, each once. This looks at every call of the module.
    pub fn callers(&self, callee: &str) -> Vec<&Name> {
        let Some(callee) = self.by_name.get(callee) else { return Vec::new() };
        let has_callee = Vec::from_iter(self.lists.iter().map(|list| list.contains(callee)));
        let calls_it =
            |caller: &&Function| caller.calls.iter().any(|call| has_callee[call.list as usize]);
        self.functions.iter().filter(calls_it).map(|caller| &caller.name).collect()
    }

    /// Returns the functions that `caller` may reach through one call or more, nearest first.
    pub fn reachable_from(&self, caller: &str) -> Vec<&Name> {
        self.names(self.search(caller, true))
    }

    /// Returns whether `function` may call itself, directly or through others.
    pub fn is_recursive(&self, function: &str) -> bool {
        self.by_name.get(function).is_some_and(|own| self.search(function, true).contains(own))
    }

    fn named(&self, name: &str) -> Option<&Function> {
        self.functions.get(*self.by_name.get(name)? as usize)
    }

    fn names(&self, functions: Vec<u32>) -> Vec<&Name> {
        functions.into_iter().map(|index| &self.functions[index as usize].name).collect()
    }

    /// Returns the callees of `caller`, and if the search is transitive, theirs too.
    fn search(&self, caller: &str, is_transitive: bool) -> Vec<u32> {
        let (mut seen_lists, mut seen) =
            (foldhash::HashSet::default(), foldhash::HashSet::default());
        let (mut found, mut expanded, mut next) = (Vec::new(), 0, self.named(caller));
        while let Some(function) = next {
            for call in function.calls.iter().filter(|call| seen_lists.insert(call.list)) {
                found.extend(
                    self.lists[call.list as usize].iter().filter(|&&callee| seen.insert(callee)),
                );
            }
            next = found
                .get(expanded)
                .filter(|_| is_transitive)
                .map(|&index| &self.functions[index as usize]);
            expanded += 1;
        }
        found
    }
}

impl<'g> CallSite<'g> {
    /// Returns the instruction that makes the call.
    pub fn statement(self) -> StatementId {
        self.row.statement
    }

    /// Returns how the call names what it calls.
    pub fn kind(self) -> CallKind {
        self.row.kind
    }

    /// Returns the functions that the call may reach, each once.
    pub fn callees(self) -> impl ExactSizeIterator<Item = &'g Name> {
        let list = &self.graph.lists[self.row.list as usize];
        list.iter().map(|&index| &self.graph.functions[index as usize].name)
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
        let mut fields = formatter.debug_struct("CallSite");
        fields
            .field("kind", &self.kind())
            .field("callees", &Vec::from_iter(self.callees()))
            .finish()
    }
}
