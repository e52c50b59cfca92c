//! Inserting code at the start of a function, after the declarations that it needs.

use std::fmt::Display;

use foldhash::{HashMap, HashSet};

use super::call_sequences::declared_parameters;
use super::editor::Editor;
use super::error::EditError;
use super::footprint::{Footprint, key_of};
use super::naming::stem;
use super::pending::{Edit, Spot};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::base::sorting::sort_by_key;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::tree::function::Function;
use crate::tree::statement::{Block, Statement};
use crate::tree::variable::VariableDeclaration;

/// What one body declares.
pub(super) struct Locals<'a> {
    /// The variables outside nested blocks, by their name and whether that is a range's prefix.
    variables: HashMap<(&'a str, bool), &'a VariableDeclaration>,
    pub call_parameters: HashSet<&'a Name>,
    /// The end of the last declaration before any instruction, label or block.
    prologue_end: usize,
    /// The names in the code that has been put there, and the starts of the declarations moved there.
    names_after_prologue: HashSet<Name>,
    moved: HashSet<usize>,
}

impl<'a> Locals<'a> {
    pub fn new<I>(body: &'a Block<I>) -> Self {
        let (mut variables, mut prologue_end) = (HashMap::default(), body.span.start() + 1);
        let mut is_in_prologue = true;
        for statement in &body.statements {
            match statement {
                Statement::Variable(variable) => {
                    variables
                        .extend(variable.declarators.iter().map(|it| (key_of(it), &**variable)));
                    prologue_end = if is_in_prologue { variable.span.end() } else { prologue_end };
                }
                Statement::Instruction(_) | Statement::Label(_) | Statement::Block(_) => {
                    is_in_prologue = false;
                }
                _ => {}
            }
        }
        Self {
            variables,
            call_parameters: declared_parameters(body).collect(),
            prologue_end,
            names_after_prologue: HashSet::default(),
            moved: HashSet::default(),
        }
    }

    fn declaration(&self, name: &str) -> Option<&'a VariableDeclaration> {
        let in_range = || self.variables.get(&(stem(name), true)).filter(|_| stem(name) != name);
        self.variables.get(&(name, false)).or_else(in_range).copied()
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Inserts `code` at the start of the body of `function`, where it runs once for each call.
    ///
    /// The code goes directly after the brace, and what it declares is in scope in the whole body.
    /// Code that uses the function's registers or variables goes after the declarations that open
    /// the body, as does later code that shares a name with it. A declaration that it needs from
    /// further down moves up.
    pub fn insert_at_start(
        &mut self,
        function: &Function<I>,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.anchors.find(function)?;
        let body = self.body_of(&place)?;
        let opening = self.anchors.bodies[body];
        let (code, block) = Snippet::with_statements::<I>(&code)?;
        let own = block.statements.iter().filter_map(|statement| match statement {
            Statement::Variable(variable) => Some(&variable.declarators),
            _ => None,
        });
        let own = HashSet::from_iter(own.flatten().map(key_of));
        let is_own = |name: &str| own.contains(&(name, false)) || own.contains(&(stem(name), true));
        let (names, locals) = (Footprint::of(&block).names, self.locals(body));
        let used = names.iter().map(Name::as_str).filter(|name| !is_own(name));
        let mut needed = Vec::from_iter(used.filter_map(|name| locals.declaration(name)));

        let mut offset = opening.offset;
        if !needed.is_empty() || !names.is_disjoint(&locals.names_after_prologue) {
            offset = locals.prologue_end;
            locals.names_after_prologue.extend(names);
            sort_by_key(&mut needed, |variable| variable.span.start());
            needed.retain(|it| it.span.start() >= offset && locals.moved.insert(it.span.start()));
        }
        let mut add = |spot, kind, code| {
            self.edits.push(Edit::new(spot, kind, code, opening.style, Some(body)));
        };
        for variable in needed {
            add(Spot::Instead(variable.span), Kind::Replacement, Snippet::trusted(String::new()));
            add(Spot::After(offset), Kind::Declarations, Snippet::trusted(variable.to_string()));
        }
        add(Spot::After(offset), Kind::After, code);
        Ok(())
    }
}
