//! Registers that asynchronous work holds, as a `wgmma` holds its accumulators.

use crate::base::diagnostic::{Code, Severity};
use crate::base::suggest::quoted;
use crate::run::code::{Site, Step, StepKind};
use crate::run::define::head::Slot;
use crate::run::error::{Halt, Outcome};
use crate::run::machine::warp::Warp;
use crate::run::memory::access::Queue;
use crate::run::row::{SINK, first};

/// The work that holds a row.
#[derive(Clone, Copy)]
struct Holder {
    stream: u8,
    time: u32,
    step: u32,
    /// The length of the accumulator that the row is part of, or `None` if the work only reads it.
    accumulator: Option<u16>,
}

#[derive(Clone, Copy, Default)]
struct RowState {
    holder: Option<Holder>,
    /// The number of fences before an ordinary step last computed its value, and that step.
    computed: Option<(u32, u32)>,
}

/// The state of a frame's rows. Empty unless the sanitizer is on and the function has work that holds rows.
#[derive(Default)]
pub(crate) struct Held {
    rows: Vec<RowState>,
    /// The rows that are held.
    listed: Vec<u32>,
    fences: u32,
}

impl Held {
    pub fn reset(&mut self, rows: usize) {
        self.rows.clear();
        self.rows.resize(rows, RowState::default());
        self.listed.clear();
        self.fences = 0;
    }

    #[inline]
    pub fn is_followed(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Frees the rows of the work that joined a queue before a time.
    pub fn free(&mut self, queue: Queue, before: u32) {
        self.listed.retain(|&row| {
            let holder = &mut self.rows[row as usize].holder;
            holder.take_if(|it| it.stream == queue.stream() && it.time < before);
            holder.is_some()
        });
    }

    fn holder(&self, row: u32) -> Option<Holder> {
        self.rows[row as usize].holder
    }

    /// Returns the work that will write a row, if there is any.
    fn writer(&self, row: u32) -> Option<Holder> {
        self.holder(row).filter(|it| it.accumulator.is_some())
    }

    fn set(&mut self, row: u32, state: RowState) {
        if self.holder(row).is_none() && state.holder.is_some() {
            self.listed.push(row);
        }
        self.rows[row as usize] = state;
    }

    /// Lets copies take on the state of their originals, unless that overwrites a held value with another.
    ///
    /// `ptxas` gives a value and its copies one register, so compilers copy accumulators in flight.
    /// They also take them apart into halves, and put them together again.
    fn copy(&mut self, outputs: &[u32], inputs: &[u32]) -> bool {
        for (index, &to) in outputs.iter().enumerate().filter(|(_, to)| **to != SINK) {
            let (start, count) =
                (index * inputs.len() / outputs.len(), inputs.len().div_ceil(outputs.len()));
            let sources = inputs.iter().skip(start).take(count);
            let holder = sources.clone().find_map(|&row| self.writer(row));
            if holder.is_none() && self.holder(to).is_some() {
                return false;
            }
            let computed = sources.filter_map(|&row| self.rows[row as usize].computed).max();
            self.set(to, RowState { holder, computed });
        }
        true
    }
}

impl Warp<'_> {
    /// Checks a step against the held registers, and notes what it writes.
    pub(crate) fn watch_held(&mut self, step: &Step) -> Outcome {
        let ((outputs, inputs), held) = (self.code.rows_of(step), &mut self.registers.held);
        if step.kind == StepKind::Holding
            || (step.kind == StepKind::Copying && held.copy(outputs, inputs))
        {
            return Ok(());
        }
        let written = outputs.iter().find_map(|&row| Some((row, held.holder(row)?)));
        let touched =
            written.or_else(|| inputs.iter().find_map(|&row| Some((row, held.writer(row)?))));
        outputs
            .iter()
            .for_each(|&row| held.rows[row as usize].computed = Some((held.fences, self.step)));
        touched.map_or(Ok(()), |(row, holder)| self.report_use(row, holder))
    }

    fn report_use(&self, row: u32, holder: Holder) -> Outcome {
        let message = format!("{} is used while asynchronous work holds it", self.name_of(row));
        let other = (Site { step: holder.step, ..self.site() }, "the work starts here");
        let help = "commit it, and wait for its group first";
        self.report_finding((Code::MissingWait, Severity::Error), message, other, help)
    }

    fn report_unfenced(&self, row: u32, step: u32) -> Outcome {
        let name = self.name_of(row);
        let message = format!("{name} is written between the last `wgmma.fence` and this use");
        let other = (Site { step, ..self.site() }, "it is written here");
        let help = "put a fence after that write";
        self.report_finding((Code::OmittedRegisterFence, Severity::Warning), message, other, help)
    }

    fn name_of(&self, row: u32) -> String {
        let name = self.grid.program.register_name(self.site().function, row);
        name.map_or("a register".into(), quoted)
    }

    /// Orders earlier writes to registers before the asynchronous work that will hold them.
    pub fn fence_registers(&mut self) {
        self.registers.held.fences = self.registers.held.fences.saturating_add(1);
        if let Some(mut order) = self.memory().order() {
            order.warp(self.memory().agent()).has_fenced_registers = true;
        }
    }

    /// Keeps an operand's registers from other use until a wait for the queue covers this step's work.
    ///
    /// The operation must be [`holding`](crate::run::define::Operation::holding). Later work may
    /// read what this reads, and may add to an accumulator of the same length.
    pub fn hold(&mut self, operand: Slot, queue: Queue) -> Outcome {
        if !self.registers.held.is_followed() {
            return Ok(());
        }
        let agent = self.memory().agent();
        let order = self.cluster.order.get_mut();
        if !order.warp(agent).has_fenced_registers
            && !self.grid.launch.allows(Code::MissingRegisterFence)
        {
            let message = "no `wgmma.fence` comes before the first asynchronous use of registers";
            return Err(Halt::fault(Code::MissingRegisterFence, first(self.lanes), message));
        }
        let accumulator = operand.is_written().then_some(operand.rows() as u16);
        let holder =
            Holder { stream: queue.stream(), time: order.now, step: self.step, accumulator };
        let start = if operand.is_written() { operand.output } else { operand.input };
        let (rows, mut unfenced) = (&self.operands[start..][..operand.rows()], None);
        for &row in rows.iter().filter(|&&row| self.code.register_at(row).is_some()) {
            let state = self.registers.held.rows[row as usize];
            if let Some(earlier) = state.holder.filter(|it| it.accumulator != accumulator) {
                self.report_use(row, earlier)?;
            }
            let computed =
                state.computed.filter(|&(fences, _)| fences == self.registers.held.fences);
            unfenced = unfenced.or(computed.map(|(_, step)| (row, step)));
            self.registers.held.set(row, RowState { holder: Some(holder), computed: None });
        }
        unfenced.map_or(Ok(()), |(row, step)| self.report_unfenced(row, step))
    }
}
