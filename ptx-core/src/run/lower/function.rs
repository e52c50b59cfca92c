//! Lowers a function, block by block.

use super::builder::{Builder, Lowering, Names};
use super::operands::next_name;
use super::order::blocks_in_order;
use super::recipe::{Plan, Recipe, Recipes, refusal};
use super::source::Instruction;
use crate::analysis::graph::ControlFlowGraph;
use crate::instruction::view::parts::InstructionView;
use crate::run::code::{Action, Lowered, Meeting, StepKind};
use crate::run::define::operation::Stage;
use crate::run::program::Program;
use crate::run::row::{SINK, ZERO};
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::tree::function::Signature;

/// The rows that a step writes, the rows that it reads, and its constant words.
type Lists = [Vec<u32>; 3];

/// Lowers a function. An instruction that cannot run becomes a step that says so when it is reached.
pub(crate) fn lower(
    program: &Program<'_>,
    function: &ResolvedFunction,
    signature: &Signature,
    recipes: &mut Recipes,
) -> Lowered {
    let (graph, instructions) = (function.graph(), program.source.instructions(function));
    let order = blocks_in_order(&graph);
    let (mut builder, mut lists) = (Builder::new(program, function), Lists::default());
    builder.code.steps.reserve(instructions.len());
    // One more entry stands for the end of the body.
    let end = graph.blocks().len();
    let mut starts = vec![None; end + 1];
    for (position, &block) in order.iter().enumerate() {
        let start = builder.code.steps.len();
        starts[block.index()] = Some(start as u32);
        for id in graph.instructions(block) {
            if let Some(&Some(instruction)) = instructions.get(id.index()) {
                builder.statement(id, instruction, &graph, recipes, &mut lists);
            }
        }
        let leaves = builder.code.steps[start..].last().is_some_and(|step| {
            step.guard.is_none() && !matches!(step.action, Action::Stage(_) | Action::Call(_))
        });
        let next = order.get(position + 1).map_or(end, |next| next.index());
        if !leaves && next != block.index() + 1 {
            builder.start_statement(None);
            builder.emit_control(Action::Jump(block.index() as u32 + 1), &[]);
        }
    }
    let last_step = builder.code.steps.len() as u32;
    builder.start_statement(None);
    builder.emit_control(Action::Return, &[]);
    if !signature.is_kernel() {
        builder.locate_signature(signature);
    }
    let mut code = builder.finish();
    let jumps = code.steps.iter_mut().filter_map(|step| match &mut step.action {
        Action::Jump(block) => Some(block),
        _ => None,
    });
    for target in jumps.chain(code.tables.iter_mut().flatten()) {
        *target = starts[*target as usize].unwrap_or(last_step);
    }
    code
}

impl<'a> Builder<'a> {
    fn statement(
        &mut self,
        id: StatementId,
        (guard, view): Instruction<'_>,
        graph: &ControlFlowGraph,
        recipes: &mut Recipes,
        lists: &mut Lists,
    ) {
        self.start_statement(Some(id));
        let names = &mut self.function.names(id);
        let recipe = recipes.get(view, self.program.gpu());
        let mut lower = || -> Lowering {
            if let Some(guard) = guard {
                let [predicate, _] = self.pointer(next_name(names)?, false)?;
                self.guard = Some((predicate, !guard.negated));
            }
            match &*recipe {
                Recipe::Control(flow) => self.control(*flow, view, graph, names),
                Recipe::Operation(plan) => self.operation(plan, view, names, lists),
                Recipe::Unsupported(reason) => {
                    self.emit_control(Action::Unsupported(reason.clone()), &[]);
                    Ok(())
                }
            }
        };
        if let Err(reason) = lower() {
            self.emit_control(Action::Unsupported(refusal(view, reason)), &[]);
        }
    }

    fn operation(
        &mut self,
        plan: &Plan,
        view: InstructionView<'_>,
        names: Names<'_, 'a>,
        lists: &mut Lists,
    ) -> Lowering {
        if plan.operation.stages.is_empty() {
            return Ok(());
        }
        lists.iter_mut().for_each(Vec::clear);
        let [outputs, inputs, words] = lists;
        let mut values = view.values();
        for &(slot, is_generic) in &plan.slots {
            let (shape, written_from) = ((slot.type_, slot.length), outputs.len());
            match values.next() {
                Some(value) if slot.is_address => {
                    let (base, offset) = self.address(value, is_generic, names)?;
                    inputs.extend(base);
                    words.extend([offset as u32, (offset >> 32) as u32]);
                }
                Some(value) if slot.is_written() => {
                    self.write(value, shape, names, outputs)?;
                    if slot.is_read() {
                        inputs.extend(&outputs[written_from..]);
                    }
                }
                Some(value) => self.read(value, shape, names, inputs)?,
                // The carry flag's slot comes after those of the operands.
                None => {
                    let carry = self.register(RegisterId::CARRY).first;
                    outputs.extend(slot.is_written().then_some(carry));
                    inputs.extend(slot.is_read().then_some(carry));
                }
            }
        }
        outputs.resize(plan.rows.0, SINK);
        inputs.resize(plan.rows.1, ZERO);
        for (index, stage) in plan.operation.stages.iter().enumerate() {
            let meeting = if index == 0 { plan.meeting } else { Meeting::None };
            self.emit(Action::Stage(stage.clone()), meeting, [outputs, inputs, words]);
            if let Some(step) = self.code.steps.last_mut() {
                step.kind = plan.operation.kind;
            }
            self.code.holds_registers |= plan.operation.kind == StepKind::Holding;
        }
        while let Some((computation, output, input)) = self.pending.pop() {
            self.emit(
                Action::Stage(Stage::Compute(computation)),
                Meeting::None,
                [&[output], &[input], &[]],
            );
        }
        Ok(())
    }
}
