//! The names in a resolved function's statements, each with its declaration.

use std::fmt;

use super::ids::{LabelId, RegisterId, StatementId};
use super::tables::{NO_STATEMENT, NameRow, Origin, Reference, Site};
use super::{ResolvedFunction, numbered_statements};
use crate::lex::name::Name;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::tree::function::Signature;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::variable::VariableDeclaration;
use crate::vocabulary::special_register::SpecialRegister;

/// A name in a statement, bound to the declaration that is in scope there.
#[derive(Clone, Copy)]
pub struct BoundName<'f> {
    function: &'f ResolvedFunction,
    row: &'f NameRow,
    register: Option<RegisterId>,
}

impl ResolvedFunction {
    /// Returns the names that a statement uses, in the order written.
    ///
    /// They are those of an instruction's guard and operands, of a list of targets, of an alias, or
    /// of an initial value. A label gives its own name.
    pub fn names(&self, statement: StatementId) -> impl Iterator<Item = BoundName<'_>> {
        let references = self.references(statement).iter();
        let written = references.filter(|reference| reference.origin != Origin::Implicit);
        written.filter_map(|&reference| self.bound(reference))
    }

    /// Returns what `name` is bound to in a statement that uses it.
    #[cfg(feature = "hazards")]
    pub(crate) fn bound_in(&self, statement: StatementId, name: &Name) -> Option<BoundName<'_>> {
        self.names(statement).find(|bound| bound.name() == name)
    }

    /// Returns the ids of the registers that the function uses, with the carry flag first.
    ///
    /// A special register is not among them, nor is a `.reg` variable outside the function.
    pub fn registers(
        &self,
    ) -> impl DoubleEndedIterator<Item = RegisterId> + ExactSizeIterator + use<> {
        (0..self.0.registers.len() as u32 + 1).map(RegisterId)
    }

    /// Returns a register's name and declaration. The carry flag has neither.
    pub fn register(&self, register: RegisterId) -> Option<BoundName<'_>> {
        let row = self.0.registers.get(register.index().checked_sub(1)?)?;
        Some(BoundName { function: self, row, register: Some(register) })
    }

    /// Returns the name of a register, or `CC.CF` for the carry flag.
    ///
    /// Registers of different scopes can have the same name.
    pub fn register_name(&self, register: RegisterId) -> &str {
        match self.register(register) {
            Some(bound) => bound.name().as_str(),
            None if register == RegisterId::CARRY => RegisterId::CARRY_NAME,
            None => "",
        }
    }

    /// Returns the name of a label.
    pub fn label_name(&self, label: LabelId) -> Option<&Name> {
        self.names(label.statement()).next().map(BoundName::name)
    }

    fn bound(&self, reference: Reference) -> Option<BoundName<'_>> {
        if reference.is_register {
            return self.register(RegisterId(reference.target));
        }
        let row = self.0.others.get(reference.target as usize)?;
        Some(BoundName { function: self, row, register: None })
    }
}

impl<'f> BoundName<'f> {
    /// Returns the name, as the function first spells it: `%r03` and `%r3` are one register.
    pub fn name(self) -> &'f Name {
        &self.row.name
    }

    /// Returns the sort of thing that the name refers to, or `None` if it is not declared.
    pub fn kind(self) -> Option<SymbolKind> {
        self.row.symbol.map(|(_, kind)| kind)
    }

    /// Returns the identity that the symbol has in the whole module, or `None` if it is not declared.
    pub fn symbol_id(self) -> Option<SymbolId> {
        self.row.symbol.map(|(id, _)| id)
    }

    /// Returns the register's id, if the name refers to a register of this function.
    pub fn register(self) -> Option<RegisterId> {
        self.register
    }

    /// Returns the special register that the name refers to, if it does.
    pub fn special_register(self) -> Option<SpecialRegister> {
        let is_special = self.kind() == Some(SymbolKind::SpecialRegister);
        is_special.then(|| SpecialRegister::from_name(self.name().as_str()))?
    }

    /// Returns the label's id, if the name refers to a label.
    pub fn label(self) -> Option<LabelId> {
        self.declaring_statement().filter(|_| self.kind() == Some(SymbolKind::Label)).map(LabelId)
    }

    /// Returns the statement that declares the name, if that is in the body of this function.
    pub fn declaring_statement(self) -> Option<StatementId> {
        let Site { item, statement, .. } = self.row.site;
        let is_here = item == self.function.0.item && statement != NO_STATEMENT;
        is_here.then(|| self.function.id_at(statement))
    }

    /// Returns the symbol, with its type, its state space and its declaration in `module`.
    pub fn symbol<I>(self, module: &Module<I>) -> Option<Symbol<'_>> {
        let (id, kind) = self.row.symbol?;
        if kind == SymbolKind::SpecialRegister {
            return Symbol::special(self.name().as_str());
        }
        let Site { item, statement, part } = self.row.site;
        let declaration = match (module.items.get(item as usize)?, self.declaring_statement()) {
            (_, Some(id)) => in_statement(self.function.statement(module, id)?, part),
            // A prototype in a body is in scope in the rest of the module.
            (Item::Function(other), None) if statement != NO_STATEMENT => {
                in_statement(numbered_statements(other).nth(statement as usize)?, part)
            }
            (Item::Function(function), None) => in_signature(&function.signature, part),
            (Item::Prototype(prototype), None) => Some(Declaration::Function(&prototype.signature)),
            (Item::Variable(variable), None) => in_variable(variable, part),
            _ => None,
        };
        let mut symbol = Symbol::new(kind, declaration?);
        symbol.id = id;
        Some(symbol)
    }
}

fn in_statement<I>(statement: &Statement<I>, part: u32) -> Option<Declaration<'_>> {
    match statement {
        Statement::Variable(variable) => in_variable(variable, part),
        Statement::Label(label) => Some(Declaration::Label(label)),
        Statement::Prototype(prototype) => Some(Declaration::Function(&prototype.signature)),
        Statement::CallPrototype(prototype) => Some(Declaration::CallPrototype(prototype)),
        Statement::CallTargets(list) => Some(Declaration::CallTargets(list)),
        Statement::BranchTargets(list) => Some(Declaration::BranchTargets(list)),
        _ => None,
    }
}

fn in_signature(signature: &Signature, part: u32) -> Option<Declaration<'_>> {
    let Some(position) = part.checked_sub(1) else { return Some(Declaration::Function(signature)) };
    let mut named =
        signature.returns.iter().chain(&signature.parameters).filter(|each| each.name.is_some());
    named.nth(position as usize).map(Declaration::Parameter)
}

fn in_variable(variable: &VariableDeclaration, part: u32) -> Option<Declaration<'_>> {
    Some(Declaration::Variable(variable, variable.declarators.get(part as usize)?))
}

impl fmt::Debug for BoundName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("BoundName");
        fields.field("name", self.name()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}
