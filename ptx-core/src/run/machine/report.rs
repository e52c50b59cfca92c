//! Says where in a launch something happened: faults, deadlocks and traces.

use super::cluster::Cluster;
use super::grid::Grid;
use super::threads::{State, Threads};
use super::warp::Warp;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::{Span, Spanned};
use crate::base::suggest::printable;
use crate::run::code::{Meeting, Site};
use crate::run::error::{Fault, RunError, ThreadId, shown};
use crate::run::launch::{TracedRegister, TracedStatement, position_in};
use crate::run::row::{LANES, Mask, each, first};
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;

/// The most callers, or places where threads wait, that a report shows.
const MOST_NOTES: usize = 8;

/// The threads that do the same at one step when a launch stands still.
struct Stopped {
    site: Site,
    doing: String,
    first: ThreadId,
    count: u32,
}

impl Grid<'_> {
    pub(crate) fn thread(&self, cluster: &Cluster, threads: &Threads, lane: usize) -> ThreadId {
        let thread = position_in(self.shape.block, (threads.index * LANES + lane) as u64);
        ThreadId { block: cluster.blocks[threads.rank].position, thread }
    }

    pub(crate) fn span(&self, site: Site) -> Span {
        self.program.statement(site).map(|it| it.span()).unwrap_or_default()
    }

    /// Returns ", at file:line" for a step, if `.loc` gives its line.
    pub(crate) fn line_suffix(&self, site: Site) -> String {
        self.program
            .line(site)
            .map(|(file, line)| format!(", at {}:{line}", printable(&file)))
            .unwrap_or_default()
    }

    /// Makes the error for a diagnostic of a thread at a step.
    pub(crate) fn error(
        &self,
        mut diagnostic: Diagnostic,
        site: Site,
        thread: ThreadId,
    ) -> RunError {
        let source = self.program.line(site);
        diagnostic.message += &format!(" ({thread}{})", self.line_suffix(site));
        diagnostic.span = self.span(site);
        let mut error = RunError::from(diagnostic);
        (error.failure_mut().thread, error.failure_mut().source) = (Some(thread), source);
        error
    }

    /// Makes an error that shows where each warp of a cluster is, and what it waits for.
    pub(super) fn standstill(
        &self,
        code: Code,
        message: &str,
        cluster: &Cluster,
        warps: &[Threads],
    ) -> RunError {
        let mut places: Vec<Stopped> = Vec::new();
        for (warp, group) in
            warps.iter().flat_map(|warp| warp.groups.iter().map(move |group| (warp, group)))
        {
            let site = Site { function: warp.frames[group.frame].function, step: group.step };
            let block = &cluster.blocks[warp.rank];
            let meeting =
                self.program.code(site.function).map(|code| code.steps[site.step as usize].meeting);
            let doing = match (group.state, block.barriers.describe(warp.index, &block.alive)) {
                (State::Meeting, _) if meeting == Some(Meeting::Warp) => {
                    "wait for the rest of their warp".into()
                }
                (State::Meeting, _) => "wait for the other lanes of their member mask".into(),
                (_, Some(barrier)) if block.barriers.holds(warp.index, group.lanes) => {
                    format!("wait at {barrier},")
                }
                _ => match cluster.mbarriers.describe(warp.rank, warp.index) {
                    Some(barrier) => format!("wait for {barrier},"),
                    None => "loop or wait".into(),
                },
            };
            match places.iter_mut().find(|place| place.site == site && place.doing == doing) {
                Some(place) => place.count += group.lanes.count_ones(),
                None => places.push(Stopped {
                    site,
                    doing,
                    first: self.thread(cluster, warp, first(group.lanes)),
                    count: group.lanes.count_ones(),
                }),
            }
        }
        let mut diagnostic = Diagnostic::error(code, Span::default(), message);
        for Stopped { site, doing, first, count } in places.iter().take(MOST_NOTES) {
            let from =
                format!("from thread {} of block {} on", shown(first.thread), shown(first.block));
            diagnostic = diagnostic.with_note(
                self.span(*site),
                format!("{count} of the threads, {from}, {doing} here"),
            );
        }
        match places.first() {
            Some(place) => self.error(diagnostic, place.site, place.first),
            None => diagnostic.into(),
        }
    }
}

impl Warp<'_> {
    /// Adds the statement, the thread and the calls that led here to a fault.
    pub(super) fn report(&self, Fault { lane, mut diagnostic }: Fault) -> RunError {
        let frames = &self.threads.frames;
        let callers =
            std::iter::successors(frames[self.frame].caller, |&(frame, _)| frames[frame].caller);
        for (frame, step) in callers.take(MOST_NOTES) {
            let span = self.grid.span(Site { function: frames[frame].function, step });
            if diagnostic.notes.iter().all(|note| note.span != span) {
                diagnostic = diagnostic.with_note(span, "called from here");
            }
        }
        self.grid.error(diagnostic, self.site(), self.grid.thread(self.cluster, self.threads, lane))
    }

    /// Shows the step to the tracer, if it ends a statement that a traced thread runs.
    #[inline(always)]
    pub(super) fn trace(&self, lanes: Mask) {
        if self.grid.launch.trace.is_some() {
            self.show_step(lanes);
        }
    }

    #[cold]
    fn show_step(&self, lanes: Mask) {
        let Some((traced, show)) = &self.grid.launch.trace else { return };
        let origins = &self.code.origins[self.step as usize..];
        let Some(statement) = origins[0].filter(|_| origins.get(1) != Some(&origins[0])) else {
            return;
        };
        let Some(function) = self.grid.program.resolved(self.site().function) else { return };
        if traced.is_some_and(|traced| traced.block != self.block().position) {
            return;
        }
        for lane in each(lanes) {
            let thread = self.grid.thread(self.cluster, self.threads, lane);
            if traced.is_none_or(|traced| traced == thread) {
                let registers = &self.traced_registers(function, statement, lane);
                show(&TracedStatement { thread, span: statement.span(), registers });
            }
        }
    }

    fn traced_registers<'f>(
        &self,
        function: &'f ResolvedFunction,
        statement: StatementId,
        lane: usize,
    ) -> Vec<TracedRegister<'f>> {
        let mut registers: Vec<TracedRegister<'_>> = Vec::new();
        for name in function.names(statement) {
            let Some(rows) = name.register().and_then(|id| self.code.registers[id.index()]) else {
                continue;
            };
            let words = (rows.first..rows.first + (rows.words * rows.components).min(4)).rev();
            let bits = words.fold(0, |high, row| {
                high << 32 | u128::from(self.registers.rows[row as usize][lane])
            });
            let bits = if rows.components == 1 {
                bits & u128::MAX >> (128 - rows.type_.bits())
            } else {
                bits
            };
            if registers.iter().all(|it| it.name != name.name().as_str()) {
                registers.push(TracedRegister {
                    name: name.name().as_str(),
                    type_: rows.type_,
                    bits,
                });
            }
        }
        registers
    }
}
