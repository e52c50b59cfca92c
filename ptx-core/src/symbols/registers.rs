//! The registers that an instruction reads and writes.

use foldhash::HashSet;

use super::table::SymbolTable;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::tree::statement::InstructionStatement;
use crate::vocabulary::types::StateSpace;

impl<I: InstructionSet> InstructionStatement<I> {
    /// The registers that the guard and the operands read, each once, in the order written.
    ///
    /// Special registers are among them. Variables, labels and undeclared names are not.
    /// `symbols` is the table that [`walk_with_symbols`](crate::Module::walk_with_symbols) hands
    /// out with this statement.
    pub fn registers_read(&self, symbols: &SymbolTable<'_>) -> Vec<&Name> {
        let mut names = self.instruction.view().names_read();
        names.splice(..0, self.guard.as_ref().map(|guard| &guard.predicate));
        only_registers(names, symbols)
    }

    /// The registers that the instruction writes, each once, in the order written.
    ///
    /// Where the guard fails they keep their values, and `%v.x` keeps the rest of `%v`.
    pub fn registers_written(&self, symbols: &SymbolTable<'_>) -> Vec<&Name> {
        only_registers(self.instruction.view().names_written(), symbols)
    }
}

fn only_registers<'a>(mut names: Vec<&'a Name>, symbols: &SymbolTable<'_>) -> Vec<&'a Name> {
    let mut seen = HashSet::default();
    names.retain(|name| {
        symbols.resolve(name).is_some_and(|symbol| {
            matches!(symbol.space(), Some(StateSpace::Reg | StateSpace::Sreg))
                && seen.insert(symbol.id())
        })
    });
    names
}
