//! Shared memory that a store writes and the asynchronous proxy then reads, with no fence between.

use super::addresses::Addresses;
use crate::analysis::pointers::fact::{Address, BaseId};
use crate::analysis::pointers::uses::AddressUse;
use crate::analysis::ssa::Origin;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::check::lint::subject::Subject;
use crate::instruction::view::control::Flow;
use crate::instruction::view::memory::Direction;
use crate::instruction::view::parts::InstructionView;
use crate::symbols::resolved::ids::StatementId;
use crate::vocabulary::memory::{MemoryOrdering, MemorySpace};

/// Each region that the proxy reads takes a pass over the function, so only this many are followed.
const MOST_REGIONS: usize = 64;
/// How many values are searched for the address that a descriptor is made of.
const MOST_DESCRIPTOR_PARTS: usize = 64;
/// A matrix or a tensor's box, whose size no operand gives, has at least this many bytes in practice.
const LEAST_TILE: i64 = 128;

/// The shared memory that an access may touch.
#[derive(Clone, Copy, PartialEq)]
struct Region {
    base: Option<BaseId>,
    /// The least and the greatest offset at which it may start.
    starts: Option<(i64, i64)>,
    size: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Event {
    Store(Region),
    /// A copy that brings new data, and needs no fence that this lint asks for.
    Fill(Region),
    /// A read by the asynchronous proxy.
    Read(Region),
    Fence,
}

/// The last store to a region on the way to some point.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LastStore {
    /// Where paths meet, the later store wins, and of two paths from one store the fenced one does.
    /// So a fence under the same condition as the read counts.
    time: usize,
    is_settled: bool,
    statement: StatementId,
}

pub(super) fn find(addresses: &Addresses<'_>) -> Vec<Diagnostic> {
    if !addresses.subject.heads().iter().any(|head| head.involves_async_proxy() && !head.is_fence())
    {
        return Vec::new();
    }
    let events = events(addresses);
    let (mut regions, mut found) = (Vec::new(), Vec::new());
    for (_, event) in &events {
        if let Event::Read(region) = event
            && !regions.contains(region)
            && regions.len() < MOST_REGIONS
        {
            regions.push(*region);
        }
    }
    let mut reported = Vec::new();
    for region in regions {
        if let Some((store, read)) = unfenced(addresses, &events, region)
            && !reported.contains(&store)
        {
            reported.push(store);
            let name = region.base.map(|base| quoted(addresses.reader.base(base).name.as_str()));
            let message = format!(
                "the asynchronous proxy reads {} here, and may miss a store before it",
                name.as_deref().unwrap_or("shared memory")
            );
            found.push(
                Diagnostic::warning(Code::MissingProxyFence, read.span(), message)
                    .with_note(store.span(), "no fence follows this store")
                    .with_help("put `fence.proxy.async` between the two"),
            );
        }
    }
    found
}

/// Returns what the function does to shared memory and its proxies, in the order written.
fn events(addresses: &Addresses<'_>) -> Vec<(StatementId, Event)> {
    let subject = addresses.subject;
    let may_fence = |view: InstructionView<'_>| match view.is_fence() {
        true => view.involves_async_proxy() && view.state_space() != Some(MemorySpace::Global),
        false => !view.is_described() || view.flow() == Flow::Call,
    };
    let mut fences = subject.select(&may_fence).into_iter().map(|(id, _)| id).peekable();
    let is_in_proxy =
        Vec::from_iter(subject.heads().iter().map(|head| head.involves_async_proxy()));
    let mut events = Vec::new();
    for each in &addresses.uses {
        while let Some(fence) = fences.next_if(|&fence| fence <= each.statement) {
            events.push((fence, Event::Fence));
        }
        let (access, address) = (&each.access, each.fact.address());
        let is_shared = matches!(access.space, MemorySpace::Shared | MemorySpace::SharedCluster)
            || address.is_some_and(Address::is_shared);
        let is_proxy = subject.head_of(each.statement).is_some_and(|head| is_in_proxy[head]);
        let event = match access.direction {
            _ if !is_shared || each.is_signal() => continue,
            Direction::Load if is_proxy => Event::Read,
            Direction::Store | Direction::Modify if access.is_asynchronous => Event::Fill,
            Direction::Store => Event::Store,
            // An ordered one is on a barrier or a flag.
            Direction::Modify if access.ordering == Some(MemoryOrdering::Relaxed) => Event::Store,
            _ => continue,
        };
        let address =
            if each.is_descriptor { described(addresses, each) } else { address.copied() };
        events.push((each.statement, event(Region::new(addresses, address, access.size))));
    }
    events.extend(fences.map(|fence| (fence, Event::Fence)));
    events
}

/// Returns the shared address that a descriptor is computed from.
fn described(addresses: &Addresses<'_>, each: &AddressUse<'_>) -> Option<Address> {
    let ssa = addresses.subject.ssa();
    let register =
        addresses.reader.bind(each.statement, each.access.address.first_name()?)?.register()?;
    let (mut parts, mut next) = (vec![ssa.read(each.statement, register)], 0);
    while let Some(&part) = parts.get(next) {
        next += 1;
        let fact = addresses.closer_look().values.get(part);
        if let Some(address) = fact.address().filter(|it| it.is_shared()) {
            return Some(*address);
        }
        let inputs = match ssa.origin(part) {
            Origin::Merge(_) => Vec::from_iter(ssa.inputs(part).take(MOST_DESCRIPTOR_PARTS)),
            // What a load gives has nothing to do with its address.
            Origin::Write { statement, .. } if !addresses.uses_at(statement).is_empty() => continue,
            Origin::Write { statement, .. } => ssa.reads(statement).iter().map(|it| it.1).collect(),
            _ => continue,
        };
        for input in inputs {
            if parts.len() < MOST_DESCRIPTOR_PARTS && !parts.contains(&input) {
                parts.push(input);
            }
        }
    }
    None
}

impl Region {
    fn new(addresses: &Addresses<'_>, address: Option<Address>, size: Option<u64>) -> Self {
        let starts = address.and_then(|it| it.offsets(addresses.reader.address_bits));
        Self {
            base: address.and_then(|it| it.base),
            starts: starts.map(|starts| starts.into_inner()),
            size: size.and_then(|size| size.try_into().ok()),
        }
    }

    /// Returns whether the two may have a byte in common, with `assumed` for a size that is unknown.
    fn may_overlap(self, other: Self, assumed: i64) -> bool {
        let end = |region: Self, last: i64| last.saturating_add(region.size.unwrap_or(assumed));
        match (self.base.zip(other.base), self.starts.zip(other.starts)) {
            (Some((one, other)), _) if one.index != other.index => false,
            (_, Some((a, b))) => a.0 < end(other, b.1) && b.0 < end(self, a.1),
            _ => true,
        }
    }

    /// Returns the region at its least offset, if that is known.
    fn first(self) -> Option<Self> {
        self.starts.map(|(least, _)| Self { starts: Some((least, least)), ..self })
    }
}

/// Returns a store and a read of `region` with no fence between them.
///
/// Many buffers often share one variable, so a possible overlap is not enough. There must also be a
/// sign that the store is the source of what is read.
fn unfenced(
    addresses: &Addresses<'_>,
    events: &[(StatementId, Event)],
    region: Region,
) -> Option<(StatementId, StatementId)> {
    let is_filled = events
        .iter()
        .any(|it| matches!(it.1, Event::Fill(fill) if fill.may_overlap(region, i64::MAX)));
    let is_sized = region.base.is_some_and(|base| addresses.reader.base(base).size.is_some());
    let is_source = |store: Region| {
        let starts_inside =
            store.first().zip(region.first()).is_some_and(|(a, b)| a.may_overlap(b, LEAST_TILE));
        // One fixed place in a buffer that copies fill was a flag or a barrier before that.
        let is_one_place = store.starts.is_some_and(|(least, most)| least == most);
        match is_filled {
            true => starts_inside && !is_one_place,
            false => {
                starts_inside
                    || is_sized && store.base.is_some() && store.may_overlap(region, LEAST_TILE)
            }
        }
    };
    sweep(addresses.subject, events, region, &is_source).unfenced.or_else(|| {
        // If nothing else can have brought the data, any store that may overlap it did.
        let any = sweep(addresses.subject, events, region, &|store| {
            !is_filled && store.may_overlap(region, i64::MAX)
        });
        any.unfenced.filter(|_| !any.has_fenced_store)
    })
}

#[derive(Default)]
struct Sweep {
    unfenced: Option<(StatementId, StatementId)>,
    has_fenced_store: bool,
}

/// Follows the stores that `counts` to the reads of `region`. The second pass brings those of a loop's earlier round.
fn sweep(
    subject: &Subject<'_>,
    events: &[(StatementId, Event)],
    region: Region,
    counts: &dyn Fn(Region) -> bool,
) -> Sweep {
    let graph = &subject.graph;
    let mut at_end: Vec<Option<LastStore>> = vec![None; graph.blocks().len()];
    let (mut result, mut time) = (Sweep::default(), 0);
    for block in graph.reverse_postorder().chain(graph.reverse_postorder()) {
        let mut last = graph.predecessors(block).filter_map(|edge| at_end[edge.from.index()]).max();
        let start = events.partition_point(|it| graph.block_of(it.0) < Some(block));
        for &(statement, event) in
            events[start..].iter().take_while(|it| graph.block_of(it.0) == Some(block))
        {
            match (event, last.as_mut().filter(|last| !last.is_settled)) {
                (Event::Store(store), _) if counts(store) => {
                    time += 1;
                    last = Some(LastStore { time, is_settled: false, statement });
                }
                (Event::Fence, Some(last)) => {
                    (last.is_settled, result.has_fenced_store) = (true, true)
                }
                (Event::Fill(fill), Some(last)) => {
                    last.is_settled = fill.may_overlap(region, LEAST_TILE)
                }
                (Event::Read(read), Some(last)) if read == region => {
                    result.unfenced.get_or_insert((last.statement, statement));
                }
                _ => {}
            }
        }
        at_end[block.index()] = last;
    }
    result
}
