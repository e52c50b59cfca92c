//! What the lints on memory share: the function's addresses, and the reasons to leave one alone.

use std::cell::OnceCell;

use crate::analysis::graph::edge::BlockId;
use crate::analysis::pointers::bases::Base;
use crate::analysis::pointers::fact::{Address, BaseId, Fact};
use crate::analysis::pointers::reader::{Reader, Site};
use crate::analysis::pointers::trace;
use crate::analysis::pointers::uses::{self, AddressUse};
use crate::analysis::pointers::values::Values;
use crate::analysis::ssa::{Ssa, Value};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::check::lint::subject::Subject;
use crate::instruction::view::formula::Primitive;
use crate::instruction::view::memory::Direction;
use crate::symbols::resolved::ids::StatementId;

/// One function, with what is known of each address in it.
pub(super) struct Addresses<'a> {
    pub subject: &'a Subject<'a>,
    pub reader: Reader<'a>,
    pub uses: Vec<AddressUse<'a>>,
    closer_look: OnceCell<CloserLook>,
}

/// What takes the facts about every register, and so is worked out only once a lint has a suspect.
pub(super) struct CloserLook {
    pub values: Values,
    /// For each block, whether a path leads there that no constant condition rules out.
    is_live: Vec<bool>,
    /// The bases whose low bits the code looks at, sorted.
    examined: Vec<u32>,
}

impl<'a> Addresses<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        let reader = Reader::new(subject);
        Self {
            subject,
            uses: uses::find(&reader, subject.ssa()),
            reader,
            closer_look: OnceCell::new(),
        }
    }

    /// Returns the addresses through which memory is read or written, descriptors aside.
    pub fn accesses(&self) -> impl Iterator<Item = &AddressUse<'a>> {
        self.uses.iter().filter(|each| each.is_access())
    }

    pub fn uses_at(&self, statement: StatementId) -> &[AddressUse<'a>] {
        let rest = &self.uses[self.uses.partition_point(|each| each.statement < statement)..];
        &rest[..rest.iter().take_while(|each| each.statement == statement).count()]
    }

    pub fn closer_look(&self) -> &CloserLook {
        self.closer_look.get_or_init(|| CloserLook::new(&self.reader, self.subject.ssa()))
    }

    /// Returns false if a constant guard or branch keeps the instruction from running.
    pub fn may_run(&self, statement: StatementId) -> bool {
        let CloserLook { values, is_live, .. } = self.closer_look();
        self.subject.graph.block_of(statement).is_some_and(|block| is_live[block.index()])
            && values.at(&self.reader, self.subject.ssa(), statement, &|site| site.runs())
                != Some(false)
    }

    /// Returns whether the code looks at the low bits of an address in `base`, as it does to test or mend their alignment.
    pub fn is_examined(&self, base: BaseId) -> bool {
        self.closer_look().examined.binary_search(&base.index).is_ok()
    }

    /// Calls `visit` with each access that a thread of the first block surely makes, and its address there.
    pub fn trace<'s>(&'s self, thread: [u32; 3], visit: &mut dyn FnMut(&'s AddressUse<'a>, Fact)) {
        trace::follow(&self.reader, thread, &mut |site: &Site<'_, '_>| {
            for each in self.uses_at(site.statement) {
                // A partial access may ignore the addresses of some threads.
                if each.is_access() && !each.is_partial() {
                    visit(each, site.address(&each.access));
                }
            }
        });
    }

    /// Returns an address that has a base, and that base.
    pub fn based(&self, fact: &Fact) -> Option<(Address, BaseId, Base<'a>)> {
        let address = *fact.address()?;
        Some((address, address.base?, self.reader.base(address.base?)))
    }
}

impl CloserLook {
    fn new(reader: &Reader<'_>, ssa: &Ssa) -> Self {
        let graph = &reader.body.graph;
        let values = Values::new(reader, ssa, (0..ssa.count() as u32).map(Value).collect());
        let (mut is_live, mut work) = (vec![false; graph.blocks().len()], vec![BlockId::ENTRY]);
        let mut examined = Vec::new();
        while let Some(block) = work.pop() {
            if std::mem::replace(&mut is_live[block.index()], true) {
                continue;
            }
            for statement in graph.instructions(block) {
                let Some(formula) = reader.formulas.get(statement) else { continue };
                let is_kept = |result| values.get(result).address().is_some();
                let examines = match formula.primitive {
                    Primitive::And => true,
                    Primitive::Compare | Primitive::InSpace | Primitive::Select => false,
                    // These make the descriptor of a matrix.
                    Primitive::ShiftRight | Primitive::Extract => false,
                    _ => !ssa.writes(statement).next().is_some_and(is_kept),
                };
                for &(_, input) in ssa.reads(statement).iter().filter(|_| examines) {
                    examined
                        .extend(values.get(input).address().and_then(|it| Some(it.base?.index)));
                }
            }
            for edge in graph.successors(block) {
                let is_ruled_out = edge.condition.zip(graph.terminator(block)).is_some_and(
                    |(condition, branch)| {
                        let predicate =
                            condition.predicate.map(|it| values.get(ssa.read(branch, it)));
                        predicate.and_then(|it| it.truth()) == Some(!condition.value)
                    },
                );
                work.extend(edge.to.filter(|_| !is_ruled_out));
            }
        }
        examined.sort_unstable();
        Self { values, is_live, examined }
    }
}

/// Returns what to call an access in a message.
pub(super) fn noun(each: &AddressUse<'_>) -> &'static str {
    match each.access.direction {
        Direction::Load => "load",
        Direction::Store => "store",
        _ => "access",
    }
}

/// Returns a warning at an access, which shows the declaration of its base.
pub(super) fn warning(
    code: Code,
    each: &AddressUse<'_>,
    message: String,
    base: Option<&Base<'_>>,
) -> Diagnostic {
    let warning = Diagnostic::warning(code, each.statement.span(), message);
    match base {
        Some(base) => warning.with_note(
            base.symbol.span(),
            format!("{} is declared here", quoted(base.name.as_str())),
        ),
        None => warning,
    }
}

/// Returns the words that end a message about one thread's access.
pub(super) fn in_thread(thread: Option<[u32; 3]>) -> String {
    match thread {
        None => String::new(),
        Some([x, 0, 0]) => format!(" in thread {x}"),
        Some([x, y, z]) => format!(" in thread ({x}, {y}, {z})"),
    }
}
