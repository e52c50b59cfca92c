//! Addresses that are used in a state space that they are not of, or converted twice.

use foldhash::HashSet;

use super::addresses::{Addresses, noun, warning};
use crate::analysis::pointers::fact::{Address, Kind};
use crate::analysis::pointers::uses::AddressUse;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::instruction::view::formula::Primitive;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::symbol::SymbolKind;
use crate::vocabulary::memory::MemorySpace::{self, Generic, Local, Param, Shared, SharedCluster};

/// A wrong conversion counts only once its result is used, since compilers hoist conversions out of the tests that guard them.
pub(super) fn find(addresses: &Addresses<'_>) -> Vec<Diagnostic> {
    let (mut found, mut conversions) = (Vec::new(), HashSet::default());
    for each in addresses.accesses() {
        let may_run = || addresses.may_run(each.statement);
        match each.fact.kind {
            Kind::Address(address)
                if !fits(addresses, &address, each.access.space) && may_run() =>
            {
                found.push(wrong_use(addresses, each, &address));
            }
            Kind::Misconverted(index) if may_run() && conversions.insert(index) => {
                let conversion = addresses.subject.function().id_at(index);
                found.extend(wrong_conversion(addresses, conversion, each));
            }
            _ => {}
        }
    }
    found
}

fn fits(addresses: &Addresses<'_>, address: &Address, space: MemorySpace) -> bool {
    match (address.space, space) {
        (_, Shared) if address.is_mapped == Some(true) => false,
        // The manual puts a function's parameter on the stack once its address is taken, and `ptxas` reads it either way.
        (Some(Local), Param) => address
            .base
            .is_none_or(|base| addresses.reader.base(base).symbol.kind() != SymbolKind::Variable),
        _ => address.suits(space),
    }
}

fn wrong_use(addresses: &Addresses<'_>, each: &AddressUse<'_>, address: &Address) -> Diagnostic {
    let wanted = each.access.space;
    let message = format!(
        "this {} takes {}, but gets {}",
        noun(each),
        kind_of(wanted),
        describe(addresses, address)
    );
    let help = match address.space.map(spelling) {
        _ if wanted == Shared && address.is_mapped == Some(true) => {
            "use `.shared::cluster` to reach another block".to_owned()
        }
        Some(own) if wanted == Generic => {
            format!("add `{own}` to the instruction, or convert the address with `cvta{own}`")
        }
        Some(own) if !address.may_lie_in(wanted) => format!("the memory there is `{own}`"),
        _ => format!("convert the address with `cvta.to{}`", spelling(wanted)),
    };
    let base = address.base.map(|base| addresses.reader.base(base));
    warning(Code::WrongAddressSpace, each, message, base.as_ref()).with_help(help)
}

fn wrong_conversion(
    addresses: &Addresses<'_>,
    conversion: StatementId,
    each: &AddressUse<'_>,
) -> Option<Diagnostic> {
    let ssa = addresses.subject.ssa();
    let (reader, values) = (&addresses.reader, &addresses.closer_look().values);
    let formula = reader.formulas.get(conversion)?;
    let input = values.at(reader, ssa, conversion, &|site| site.inputs(&formula)[0]);
    let (address, space) = (input.address()?, formula.space);
    let given = describe(addresses, address);
    let message = match formula.primitive {
        Primitive::ToGeneric | Primitive::FromGeneric if address.may_lie_in(space) => {
            format!("this converts what is already {given}")
        }
        Primitive::FromGeneric => {
            format!("this converts to `{}`, but gets {given}", spelling(space))
        }
        Primitive::ToGeneric => format!("this converts {}, but gets {given}", kind_of(space)),
        Primitive::Peer if address.is_shared() => {
            format!("this maps {}, but gets {given}", kind_of(space))
        }
        Primitive::Peer => format!("this maps an address in shared memory, but gets {given}"),
        _ => format!("this cuts {given} to 32 bits, where it needs `cvta.to`"),
    };
    let warning = Diagnostic::warning(Code::WrongAddressSpace, conversion.span(), message);
    Some(warning.with_note(each.statement.span(), format!("this {} uses the result", noun(each))))
}

/// Returns words such as "a generic address in the `.shared` variable `tile`".
fn describe(addresses: &Addresses<'_>, address: &Address) -> String {
    let mut words = match (address.is_generic, address.space) {
        _ if address.is_mapped == Some(true) && address.is_generic == Some(false) => {
            kind_of(SharedCluster)
        }
        (Some(false), Some(space)) => kind_of(space),
        (Some(true), Some(space)) => format!("a generic address of `{}` memory", spelling(space)),
        (_, Some(space)) => format!("an address of `{}` memory", spelling(space)),
        (_, None) => kind_of(Generic),
    };
    if let Some(base) = address.base.map(|base| addresses.reader.base(base)) {
        let link = if base.held_at.is_some() { "from" } else { "in" };
        words += &format!(" {link} {}", quoted(base.name.as_str()));
    }
    words
}

fn kind_of(space: MemorySpace) -> String {
    match space {
        Generic => "a generic address".to_owned(),
        _ => format!("a `{}` address", spelling(space)),
    }
}

fn spelling(space: MemorySpace) -> String {
    format!(".{}", space.name().replace('_', "::"))
}
