//! The functions and variables of a module, and what each function uses.

use foldhash::{HashMap, HashSet};

use crate::base::diagnostic::Diagnostic;
use crate::base::span::Span;
use crate::lex::name::Name;
use crate::symbols::symbol::SymbolId;
use crate::tree::function::{Parameter, Signature};
use crate::tree::header::Target;
use crate::tree::variable::{Declarator, VariableDeclaration};

#[derive(Default)]
pub(super) struct Program<'a> {
    /// In the order of their first declarations.
    pub functions: Vec<Function<'a>>,
    /// Each variable in memory: its definition, or failing that its `.extern` declaration.
    pub variables: HashMap<SymbolId, Variable<'a>>,
    /// The functions whose address is taken anywhere, which an indirect call may reach.
    pub address_taken: Vec<usize>,
    /// The last `.target` in a body that names an architecture.
    pub last_target: Option<&'a Target>,
    /// The first `.reg` or `.local` variable outside a function.
    pub unscoped_variable: Option<Span>,
    /// The first parameter of a kernel that is marked `.ptr .const`.
    pub constant_pointer: Option<Span>,
    /// The first instruction that converts to or from a `.const` address.
    pub constant_conversion: Option<Span>,
    /// The labels of all debug sections.
    pub section_labels: HashSet<&'a Name>,
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'a> {
    pub declaration: &'a VariableDeclaration,
    pub declarator: &'a Declarator,
}

/// A name in a statement. Its exact place is looked up only for a message.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub name: &'a str,
    pub statement: Span,
}

pub(super) struct Function<'a> {
    /// That of the definition, or failing that of the first prototype.
    pub signature: &'a Signature,
    /// Whether it has a body, or is an alias.
    pub is_defined: bool,
    /// Whether a declaration says `.extern`.
    pub is_extern: bool,
    pub first_call: Option<Span>,
    pub first_address: Option<Span>,
    /// The functions that it calls, takes the address of or is an alias of.
    pub reaches: Vec<usize>,
    pub first_indirect_call: Option<Span>,
    /// The results and parameters of the `.callprototype`s that it calls through.
    pub prototype_parameters: Vec<&'a Parameter>,
    /// The variables that it declares or names.
    pub variables: Vec<SymbolId>,
    /// The distinct modifiers that must agree throughout a kernel.
    pub uniform: Vec<Use<'a>>,
    /// The labels that name inlined functions in the `.loc` of an instruction.
    pub inlined_names: Vec<(&'a Name, Span)>,
    /// Errors that count only if code is generated for the function.
    pub faults: Vec<Fault>,
    /// The pragma that lets `ptxas` spill registers to shared memory.
    pub shared_spilling: Option<Span>,
}

/// An error in code generation.
pub(in crate::check) struct Fault {
    pub diagnostic: Diagnostic,
    /// Whether `ptxas` overlooks it in a module whose calls keep to the calling convention.
    pub is_only_fatal_inlined: bool,
    /// The number of the first GPU for which `ptxas` fails on it. Before that it is a warning.
    pub first_fatal_gpu: u32,
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, is_only_fatal_inlined: false, first_fatal_gpu: 0 }
    }
}

impl<'a> Function<'a> {
    pub fn new(signature: &'a Signature) -> Self {
        Self {
            signature,
            is_defined: false,
            is_extern: false,
            first_call: None,
            first_address: None,
            reaches: Vec::new(),
            first_indirect_call: None,
            prototype_parameters: Vec::new(),
            variables: Vec::new(),
            uniform: Vec::new(),
            inlined_names: Vec::new(),
            faults: Vec::new(),
            shared_spilling: None,
        }
    }
}

impl Program<'_> {
    pub fn kernels(&self) -> impl Iterator<Item = usize> {
        let functions = self.functions.iter().enumerate();
        let kernels = functions.filter(|(_, each)| each.is_defined && each.signature.is_kernel());
        kernels.map(|(index, _)| index)
    }

    /// The functions that `ptxas` generates code for, or calls from such code.
    pub fn compiled(&self, is_relocatable: bool) -> Vec<usize> {
        match is_relocatable {
            true => {
                self.reached((0..self.functions.len()).filter(|&i| self.functions[i].is_defined))
            }
            false => self.reached(self.kernels()),
        }
    }

    /// The `roots`, and all functions that they may run, each once.
    pub fn reached(&self, roots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut found: Vec<usize> = roots.into_iter().collect();
        let mut seen: HashSet<usize> = found.iter().copied().collect();
        let (mut next, mut pointed_to) = (0, &self.address_taken[..]);
        while let Some(function) = found.get(next).map(|&index| &self.functions[index]) {
            // `ptxas` takes no hint from a prototype or a list of targets.
            let indirect = match function.first_indirect_call {
                Some(_) => std::mem::take(&mut pointed_to),
                None => &[],
            };
            for &to in function.reaches.iter().chain(indirect) {
                if seen.insert(to) {
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    }
}
