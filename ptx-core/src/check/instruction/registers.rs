//! A short cut for the usual operand: a scalar register from a range such as `%r<100>`.

use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::lex::name::Name;
use crate::symbols::table::SymbolTable;

/// A range of scalar registers.
#[derive(Clone, Copy, Default)]
struct Range {
    prefix: u64,
    /// 0 if the prefix is no such range.
    count: u32,
    type_: Kinds,
    epoch: u64,
}

/// The ranges that were last used, each in the place that its prefix hashes to.
#[derive(Default)]
pub(super) struct Registers([Range; 32]);

impl Registers {
    /// Whether `name` is certainly right. If not, the full check decides.
    #[inline(always)]
    pub(super) fn fits(
        &mut self,
        symbols: &SymbolTable<'_>,
        name: &Name,
        expected: &Expected,
    ) -> bool {
        let Some((prefix, number)) = name.as_numbered() else { return false };
        let range = &mut self.0[(prefix.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59) as usize];
        if (range.prefix, range.epoch) != (prefix, symbols.numbering_epoch) {
            *range = look_up(symbols, name, prefix);
        }
        number < range.count
            && expected.kinds.has(range.type_)
            && expected.kinds.has(Kinds::REGISTER)
            && expected.kinds.has(Kinds::SCALAR)
            && expected.length == Some(1)
    }
}

#[inline(never)]
fn look_up(symbols: &SymbolTable<'_>, name: &Name, prefix: u64) -> Range {
    let range =
        symbols.unhidden_range(name).filter(|symbol| symbol.is_register() && symbol.lanes() == 1);
    let found =
        range.and_then(|symbol| Some((symbol.count()?, Kinds::declared(symbol.scalar_type()?))));
    let (count, type_) = found.unwrap_or_default();
    Range { prefix, count, type_, epoch: symbols.numbering_epoch }
}
