//! What the body of a function declares.

use foldhash::{HashMap, HashSet};

use super::naming::stem;
use crate::lex::name::Name;
use crate::tree::statement::{Block, Statement};
use crate::tree::variable::{Extent, VariableDeclaration};
use crate::vocabulary::types::StateSpace;

pub(super) struct Locals<'a> {
    /// The variables outside nested blocks, by their name and whether that is a range's prefix.
    variables: HashMap<(&'a str, bool), &'a VariableDeclaration>,
    /// The `.param` variables, at any depth.
    pub call_parameters: HashSet<&'a Name>,
    /// The end of the last declaration before any instruction, label or block.
    pub prologue_end: usize,
    /// Where code for the start of the function now goes: after the brace, or after the prologue.
    pub start: usize,
    /// The starts of the declarations that have been moved up there.
    pub moved: HashSet<usize>,
}

impl<'a> Locals<'a> {
    pub fn new<I>(body: &'a Block<I>) -> Self {
        let start = body.span.start() + 1;
        let (mut variables, mut prologue_end, mut is_in_prologue) =
            (HashMap::default(), start, true);
        for statement in &body.statements {
            match statement {
                Statement::Variable(variable) => {
                    for declarator in &variable.declarators {
                        let is_range = matches!(declarator.extent, Extent::Parameterised(_));
                        variables.insert((declarator.name.as_str(), is_range), &**variable);
                    }
                    prologue_end = if is_in_prologue { variable.span.end() } else { prologue_end };
                }
                Statement::Instruction(_) | Statement::Label(_) | Statement::Block(_) => {
                    is_in_prologue = false;
                }
                _ => {}
            }
        }
        let call_parameters = call_parameters(body);
        Self { variables, call_parameters, prologue_end, start, moved: HashSet::default() }
    }

    /// Returns the declaration of `name` that lies outside nested blocks.
    pub fn declaration(&self, name: &str) -> Option<&'a VariableDeclaration> {
        let in_range = || self.variables.get(&(stem(name), true)).filter(|_| stem(name) != name);
        self.variables.get(&(name, false)).or_else(in_range).copied()
    }
}

/// Returns the `.param` variables of a body, at any depth.
pub(super) fn call_parameters<I>(body: &Block<I>) -> HashSet<&Name> {
    let parameters = body.flattened().filter_map(|statement| match statement {
        Statement::Variable(it) if it.space == StateSpace::Param => Some(&it.declarators),
        _ => None,
    });
    parameters.flatten().map(|declarator| &declarator.name).collect()
}
