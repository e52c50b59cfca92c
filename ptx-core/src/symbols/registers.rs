//! The registers that an instruction reads and writes, by name.

use foldhash::HashSet;
use ptx_grammar::collect::CollectVec;

use super::resolved::ids::RegisterId;
use super::symbol::Declaration;
use super::table::SymbolTable;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::registers::Role;
use crate::lex::name::Name;
use crate::tree::statement::InstructionStatement;
use crate::vocabulary::types::StateSpace;

impl<I: InstructionSet> InstructionStatement<I> {
    /// Returns the registers that the statement may read, each once, in the order written.
    ///
    /// They are the guard, the [uses](InstructionView::register_uses) that are declared as registers
    /// or are special ones, the `.reg` results that a return reads, and the carry flag as `CC.CF`.
    /// `symbols` is the table that [`walk_with_symbols`](crate::Module::walk_with_symbols) hands
    /// out with this statement.
    pub fn registers_read<'a>(&'a self, symbols: &SymbolTable<'a>) -> Vec<&'a str> {
        let guard = self.guard.as_ref().map(|guard| &guard.predicate);
        registers(guard, self.instruction.view(), Role::Read, symbols)
    }

    /// Returns the registers that the statement may write, as [`registers_read`](Self::registers_read) does.
    ///
    /// Where the guard fails they keep their values, and `%v.x` keeps the rest of `%v`.
    pub fn registers_written<'a>(&'a self, symbols: &SymbolTable<'a>) -> Vec<&'a str> {
        registers(None, self.instruction.view(), Role::Write, symbols)
    }
}

fn registers<'a>(
    guard: Option<&'a Name>,
    view: InstructionView<'a>,
    wanted: Role,
    symbols: &SymbolTable<'a>,
) -> Vec<&'a str> {
    let is_wanted = |role| role == wanted || role == Role::ReadWrite;
    let uses = view.register_uses().into_iter().filter(|used| is_wanted(used.role));
    let mut seen = HashSet::default();
    let is_new_register = |name: &&Name| {
        symbols.resolve(name).is_some_and(|symbol| {
            matches!(symbol.space(), Some(StateSpace::Reg | StateSpace::Sreg))
                && seen.insert(symbol.id())
        })
    };
    let written = guard.into_iter().chain(uses.map(|used| used.name)).filter(is_new_register);
    let mut names = written.map(Name::as_str).collect_vec();
    if wanted == Role::Read
        && view.reads_results()
        && let Some(Declaration::Function(function)) = symbols.function().map(|it| it.declaration())
    {
        let results = function.returns.iter().filter(|result| result.space == StateSpace::Reg);
        let results = results.filter_map(|result| Some(result.name.as_ref()?.as_str()));
        names.extend(results.filter(|result| !names.contains(result)).collect_vec());
    }
    names.extend(view.carry().filter(|&role| is_wanted(role)).map(|_| RegisterId::CARRY_NAME));
    names
}
