//! Accesses whose address cannot be aligned as it must be.

use foldhash::{HashMap, HashSet};

use super::addresses::{Addresses, in_thread, noun, warning};
use crate::analysis::pointers::fact::Fact;
use crate::analysis::pointers::number::LowBits;
use crate::analysis::pointers::uses::AddressUse;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::symbols::resolved::ids::StatementId;

/// What one access needs of the low bits of its base, which no declaration gives.
#[derive(Clone, Copy)]
struct Demand<'s> {
    by: &'s AddressUse<'s>,
    thread: Option<[u32; 3]>,
    base: u32,
    low: LowBits,
}

struct Search<'s, 'a> {
    addresses: &'s Addresses<'a>,
    /// For each base, the strongest demand of an access that has surely happened.
    demands: HashMap<u32, Demand<'s>>,
    reported: HashSet<StatementId>,
    found: Vec<Diagnostic>,
}

pub(super) fn find(addresses: &Addresses<'_>) -> Vec<Diagnostic> {
    let (demands, reported) = Default::default();
    let mut search = Search { addresses, demands, reported, found: Vec::new() };
    let mut depends_on_thread = false;
    for each in addresses.accesses() {
        let needed = each.alignment_bits();
        search.check(each, &each.fact, None);
        depends_on_thread |= each
            .fact
            .address()
            .is_some_and(|address| address.base.is_some() && address.offset.low.count < needed);
    }
    if depends_on_thread {
        // Nobody indexes by `%tid.x` in a kernel that only ever has one thread.
        let bounds = addresses.reader.bounds;
        let has_second = bounds.required_threads.or(bounds.max_threads).is_none_or(|it| it.x > 1);
        search.demands.clear();
        for thread in (0..=u32::from(has_second)).map(|x| [x, 0, 0]) {
            addresses.trace(thread, &mut |each, fact| search.check(each, &fact, Some(thread)));
        }
    }
    search.found
}

impl<'s, 'a> Search<'s, 'a> {
    fn check(&mut self, each: &'s AddressUse<'a>, fact: &Fact, thread: Option<[u32; 3]>) {
        let needed = each.alignment_bits();
        let low = fact.value.low.lowest(needed);
        if low.bits != 0 {
            if self.is_new(each) {
                let message = format!(
                    "this {} needs an alignment of {} bytes, but its address{} is {} past a multiple of {}",
                    noun(each),
                    1_u64 << needed,
                    in_thread(thread),
                    low.bits,
                    1_u64 << low.count,
                );
                let base = self.addresses.based(fact).map(|it| it.2);
                self.found.push(warning(Code::Misaligned, each, message, base.as_ref()));
            }
            return;
        }
        let Some((address, base)) = fact.address().and_then(|it| Some((it, it.base?))) else {
            return;
        };
        if low.count == needed || each.is_partial() {
            return;
        }
        let low = address.offset.negate().low.lowest(needed);
        let demand = Demand { by: each, thread, base: base.index, low };
        let earlier = self.demands.get(&base.index).copied();
        match earlier.filter(|earlier| thread.is_some() || self.precedes(earlier.by, each)) {
            Some(earlier) if earlier.low.lowest(low.count) != low.lowest(earlier.low.count) => {
                if !self.addresses.is_examined(base) && self.is_new(each) {
                    self.found.push(conflict(
                        &earlier,
                        &demand,
                        self.addresses.reader.base(base).name.as_str(),
                    ));
                }
            }
            Some(earlier) if earlier.low.count >= low.count => {}
            _ if thread.is_none()
                && self.addresses.subject.function().guard_at(each.statement.index).is_some() => {}
            _ => drop(self.demands.insert(demand.base, demand)),
        }
    }

    fn is_new(&mut self, each: &AddressUse<'_>) -> bool {
        self.addresses.may_run(each.statement) && self.reported.insert(each.statement)
    }

    /// Returns whether each path to `later` passes `earlier`, which is written before it.
    fn precedes(&self, earlier: &AddressUse<'_>, later: &AddressUse<'_>) -> bool {
        let [earlier, later] =
            [earlier, later].map(|it| self.addresses.subject.graph.block_of(it.statement));
        earlier.zip(later).is_some_and(|(above, below)| {
            self.addresses.subject.dominators().dominates(above, below)
        })
    }
}

fn conflict(earlier: &Demand<'_>, later: &Demand<'_>, base: &str) -> Diagnostic {
    let modulus = 1_u64 << earlier.low.count.min(later.low.count);
    let other = match earlier.by.statement == later.by.statement {
        true if earlier.thread == later.thread => "an earlier round of it".to_owned(),
        true => format!("the same{}", in_thread(earlier.thread)),
        false => format!("an earlier {}{}", noun(earlier.by), in_thread(earlier.thread)),
    };
    let message = format!(
        "this {}{} and {other} cannot both be aligned: their offsets from {} do not differ by a multiple of {modulus}",
        noun(later.by),
        in_thread(later.thread),
        quoted(base),
    );
    let warning = warning(Code::Misaligned, later.by, message, None);
    match earlier.by.statement == later.by.statement {
        true => warning,
        false => warning.with_note(earlier.by.statement.span(), "the earlier access"),
    }
}
