//! All that the view says of one instruction, in the shape of the JSON.

use crate::instruction::RegisterUse;
use crate::vocabulary::{
    AtomicOperation, CacheOperator, Comparison, DataType, MemoryOrdering, MemoryScope, Rounding,
    Saturation,
};
use crate::{
    Architecture, InstructionSet, InstructionStatement, InstructionView, MemoryAccess, MemorySpace,
    NamedOperand, Requirements, Role, Version,
};
use serde::Serialize;

use crate::cli::output::distinct;

/// What stands for the carry flag among the registers.
const CARRY: &str = "carry";

#[derive(Serialize)]
pub struct Facts<'a> {
    pub instruction: String,
    pub opcode: String,
    pub rust_type: String,
    pub version: Version,
    pub target: Option<Architecture>,
    pub targets: Vec<Architecture>,
    pub types: Vec<DataType>,
    pub modifiers: Modifiers,
    pub operands: Vec<Operand>,
    pub reads: Vec<&'a str>,
    pub writes: Vec<&'a str>,
    pub partial_writes: Vec<&'a str>,
    pub held: Vec<Held<'a>>,
    pub awaits: Option<&'static str>,
    pub reads_results: bool,
    pub accesses: Vec<Access>,
    pub flow: &'static str,
    pub branch_target: Option<&'a str>,
    pub callee: Option<String>,
    pub convergence: &'static str,
    pub aligned: bool,
    pub uniform: bool,
    pub asynchronous: bool,
    pub barrier: bool,
    pub fence: bool,
    pub wait: bool,
    pub trap: bool,
    pub removable: bool,
}

#[derive(Serialize)]
pub struct Modifiers {
    pub space: Option<&'static str>,
    pub vector_length: u32,
    pub rounding: Option<Rounding>,
    pub comparison: Option<Comparison>,
    pub saturation: Option<Saturation>,
    pub flushes_subnormals: bool,
    pub approximate: bool,
    pub ordering: Option<MemoryOrdering>,
    pub scope: Option<MemoryScope>,
    pub cache_operator: Option<CacheOperator>,
    pub atomic_operation: Option<AtomicOperation>,
}

#[derive(Serialize)]
pub struct Operand {
    pub name: &'static str,
    pub text: String,
    pub role: &'static str,
    #[serde(rename = "type")]
    pub type_: String,
    pub length: Option<u32>,
}

/// A register that asynchronous work goes on using.
#[derive(Serialize)]
pub struct Held<'a> {
    pub register: &'a str,
    pub until: &'static str,
}

#[derive(Serialize)]
pub struct Access {
    pub direction: &'static str,
    pub space: &'static str,
    pub address: String,
    pub size: Option<u64>,
    pub extent: &'static str,
    pub size_operand: Option<String>,
    pub alignment: Option<u64>,
    pub ordering: Option<MemoryOrdering>,
    pub scope: Option<MemoryScope>,
    pub asynchronous: bool,
    pub multicast: bool,
}

impl<'a> Facts<'a> {
    pub fn new(
        statement: &'a InstructionStatement,
        needs: &Requirements,
        arch: Option<Architecture>,
    ) -> Self {
        let view = statement.instruction.view();
        let branch_target = view.branch_target().map(|target| target.name().as_str());
        let mut uses = view.register_uses();
        uses.retain(|used| Some(used.name.as_str()) != branch_target);
        let names = |test: fn(&RegisterUse<'a>) -> bool| {
            uses.iter().filter(move |used| test(used)).map(|used| used.name.as_str())
        };
        let guard = statement.guard.iter().map(|guard| guard.predicate.as_str());
        let carry_unless = |role| view.carry().filter(|found| *found != role).map(|_| CARRY);
        let held = uses.iter().filter_map(|used| {
            Some(Held { register: used.name.as_str(), until: used.held_until? })
        });
        // The module of the chapter is private, and `isa` exports that of the family.
        let rust_type = view.rust_type();
        let path = Vec::from_iter(rust_type.rsplit("::"));
        Self {
            instruction: statement.to_string().trim().to_owned(),
            opcode: view.opcode(),
            rust_type: format!("isa::{}::{}", path[1], path[0]),
            version: arch.and_then(|arch| needs.version_for(arch)).unwrap_or(needs.version()),
            target: needs.targets().next(),
            targets: needs.targets().collect(),
            types: view.types().collect(),
            modifiers: Modifiers::new(view),
            operands: view.operands().into_iter().map(Operand::new).collect(),
            reads: distinct(
                guard.chain(names(RegisterUse::is_read)).chain(carry_unless(Role::Write)),
            ),
            writes: distinct(names(RegisterUse::is_written).chain(carry_unless(Role::Read))),
            partial_writes: distinct(names(|used| used.is_written() && used.is_partial)),
            held: held.collect(),
            awaits: view.awaits(),
            reads_results: view.reads_results(),
            accesses: view.memory_accesses().into_iter().map(Access::new).collect(),
            flow: view.flow().name(),
            branch_target,
            callee: view.call().map(|call| call.callee.to_string()),
            convergence: view.convergence().name(),
            aligned: view.is_aligned(),
            uniform: view.is_uniform(),
            asynchronous: view.is_asynchronous(),
            barrier: view.is_barrier(),
            fence: view.is_fence(),
            wait: view.is_wait(),
            trap: view.is_trap(),
            removable: view.is_removable(),
        }
    }
}

impl Modifiers {
    fn new(view: InstructionView<'_>) -> Self {
        Self {
            space: view.state_space().map(MemorySpace::name),
            vector_length: view.vector_length(),
            rounding: view.rounding(),
            comparison: view.comparison(),
            saturation: view.saturation(),
            flushes_subnormals: view.flushes_subnormals(),
            approximate: view.is_approximate(),
            ordering: view.ordering(),
            scope: view.scope(),
            cache_operator: view.cache_operator(),
            atomic_operation: view.atomic_operation(),
        }
    }
}

impl Operand {
    fn new(operand: NamedOperand<'_>) -> Self {
        Self {
            name: operand.name,
            text: operand.value.to_string(),
            role: operand.role.name(),
            type_: operand.type_.to_string(),
            length: operand.length,
        }
    }
}

impl Access {
    fn new(access: MemoryAccess<'_>) -> Self {
        Self {
            direction: access.direction.name(),
            space: access.space.name(),
            address: access.address.to_string(),
            size: access.size,
            extent: access.extent.name(),
            size_operand: access.size_operand.map(|operand| operand.to_string()),
            alignment: access.alignment,
            ordering: access.ordering,
            scope: access.scope,
            asynchronous: access.is_asynchronous,
            multicast: access.is_multicast,
        }
    }
}
