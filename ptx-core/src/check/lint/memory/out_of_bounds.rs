//! Accesses that lie before or past their variable or parameter.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::addresses::{Addresses, in_thread, noun, warning};
use crate::analysis::graph::edge::BlockId;
use crate::analysis::pointers::fact::Fact;
use crate::analysis::pointers::uses::AddressUse;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::instruction::view::memory::Direction;
use crate::vocabulary::types::StateSpace;

enum Verdict {
    /// The access is inside its variable, or has none.
    Fine,
    /// Some of its possible offsets are outside.
    Doubtful,
    Outside(Box<Diagnostic>),
}

pub(super) fn find(addresses: &Addresses<'_>) -> Vec<Diagnostic> {
    let graph = &addresses.subject.graph;
    let verdict = |each: &AddressUse<'_>| judge(addresses, each, &each.fact, None);
    let post_dominators = LazyCell::new(|| graph.post_dominators());
    let inside = LazyCell::new(|| {
        let fitting =
            addresses.accesses().filter(|&each| !matches!(verdict(each), Verdict::Outside(_)));
        HashSet::from_iter(fitting.filter_map(|each| indexed_kind(addresses, each)))
    });
    // Compilers unroll a loop further than its bounds allow, and the extra copies never run.
    let may_be_dead_copy = |each: &AddressUse<'_>| {
        let is_optional = |block| !post_dominators.dominates(block, BlockId::ENTRY);
        indexed_kind(addresses, each).is_some_and(|kind| inside.contains(&kind))
            && graph.block_of(each.statement).is_some_and(is_optional)
    };
    let (mut found, mut doubtful) = (Vec::new(), HashSet::default());
    for each in addresses.accesses() {
        match verdict(each) {
            Verdict::Fine => {}
            Verdict::Outside(warning) if !may_be_dead_copy(each) => {
                found.extend(addresses.may_run(each.statement).then_some(*warning));
            }
            _ => drop(doubtful.insert(each.statement)),
        }
    }
    // The first thread always exists, and `.reqntid` tells which is the last.
    let shape = addresses.reader.bounds.required_threads;
    let last = shape.map(|shape| [shape.x, shape.y, shape.z].map(|size| size.saturating_sub(1)));
    for thread in [Some([0; 3]), last].into_iter().flatten() {
        if doubtful.is_empty() {
            break;
        }
        addresses.trace(thread, &mut |each, fact| {
            if doubtful.contains(&each.statement)
                && let Verdict::Outside(warning) = judge(addresses, each, &fact, Some(thread))
            {
                doubtful.remove(&each.statement);
                found.push(*warning);
            }
        });
    }
    found
}

/// Returns what the unrolled copies of an access have in common, unless its offset is a constant.
fn indexed_kind(addresses: &Addresses<'_>, each: &AddressUse<'_>) -> Option<(u32, Direction, u64)> {
    let address = each.fact.address()?;
    let offsets = address.offsets(addresses.reader.address_bits);
    let is_constant = offsets.is_some_and(|it| it.start() == it.end());
    (!is_constant).then_some((address.base?.index, each.access.direction, each.least_size()))
}

fn judge(
    addresses: &Addresses<'_>,
    each: &AddressUse<'_>,
    fact: &Fact,
    thread: Option<[u32; 3]>,
) -> Verdict {
    let (Some((address, _, base)), bytes @ 1..) = (addresses.based(fact), each.least_size()) else {
        return Verdict::Fine;
    };
    if base.held_at.is_some() {
        return Verdict::Fine;
    }
    // Compilers round the last access to a parameter up to a whole word.
    let is_parameter = base.symbol.space() == Some(StateSpace::Param);
    let end =
        base.size.map(|size| if is_parameter { size.div_ceil(4).saturating_mul(4) } else { size });
    let Some(offsets) = address.offsets(addresses.reader.address_bits) else {
        return if base.size.is_some() { Verdict::Doubtful } else { Verdict::Fine };
    };
    let (least, most) = offsets.into_inner();
    let is_past =
        |offset: i64| end.is_some_and(|end| i128::from(offset) + i128::from(bytes) > end.into());
    if most >= 0 && !is_past(least) {
        return if least < 0 || is_past(most) { Verdict::Doubtful } else { Verdict::Fine };
    }
    // The ordinary check reports an access that names a parameter and starts outside it.
    let is_named = each.access.address.first_name() == Some(&base.name);
    if is_parameter && is_named && base.size.is_some_and(|size| least as u64 >= size) {
        return Verdict::Fine;
    }
    let at = match least == most {
        true => format!("at offset {least}"),
        false if most < 0 => format!("at an offset of at most {most}"),
        false => format!("at an offset of at least {least}"),
    };
    let name = quoted(base.name.as_str());
    let place = match base.size.filter(|_| most >= 0) {
        Some(size) => format!("goes past the {size} bytes of {name}"),
        None => format!("starts before {name}"),
    };
    let size = each.access.size.filter(|&size| size == bytes).map(|size| format!("{size}-byte "));
    let message = format!(
        "this {}{} {at} {place}{}",
        size.unwrap_or_default(),
        noun(each),
        in_thread(thread)
    );
    Verdict::Outside(Box::new(warning(Code::OutOfBounds, each, message, Some(&base))))
}
