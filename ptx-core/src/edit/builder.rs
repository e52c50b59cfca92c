//! Building a function, with registers and labels that declare themselves.

use std::fmt;
use std::ops::Not;

use super::naming::{generated, register_prefix, stem};
use crate::lex::name::Name;
use crate::operand::types::{AddressOperand, GeneralOperand};
use crate::tree::function::{Function, Parameter, Signature};
use crate::tree::statement::{Guard, InstructionStatement, Label, Statement};
use crate::tree::variable::VariableDeclaration;
use crate::vocabulary::types::ScalarType;

const LABEL_PREFIX: &str = "$L";

/// Builds a kernel or a function, and declares the registers and labels that it hands out.
///
/// They are named as compilers name them, such as `%r0`, `%f1` and `$L0`, and belong to the builder
/// that made them. [`check`](crate::Module::check) tells whether each fits its instructions.
///
/// ```
/// use ptx_core::edit::FunctionBuilder;
/// use ptx_core::{ScalarType, UntypedInstruction};
///
/// let mut kernel = FunctionBuilder::<UntypedInstruction>::kernel("tick".parse()?);
/// let time = kernel.register(ScalarType::B32);
/// kernel.push(format!("mov.u32 {time}, %clock;").parse::<UntypedInstruction>()?);
/// assert!(kernel.finish()?.to_string().contains(".reg .b32 %r<1>;"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FunctionBuilder<I> {
    function: Function<I>,
    /// How many registers of each type there are, in the order first asked for.
    registers: Vec<(ScalarType, u32)>,
    /// How often each label has been placed.
    placements: Vec<u32>,
}

/// A register of a [`FunctionBuilder`]. It converts to an operand, and to the address that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register {
    type_: ScalarType,
    number: u32,
}

/// A predicate register of a [`FunctionBuilder`], or with `!` its negation. It can guard an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predicate {
    register: Register,
    is_negated: bool,
}

/// A label of a [`FunctionBuilder`], which a branch can name before it is [placed](FunctionBuilder::place).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JumpTarget(usize);

/// Why a [`FunctionBuilder`] cannot make its function.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A label was handed out, and was placed never or more than once.
    #[error("the label `{0}` must be placed exactly once")]
    Misplaced(Name),
    /// A parameter or a variable has a name like those of the builder's registers and labels.
    #[error("`{0}` is named like the builder's own registers or labels")]
    Clash(Name),
}

impl<I> FunctionBuilder<I> {
    /// Starts a function with `signature`.
    pub fn new(signature: Signature) -> Self {
        Self { function: Function::new(signature), registers: Vec::new(), placements: Vec::new() }
    }

    /// Starts a visible kernel that has no parameters yet.
    pub fn kernel(name: Name) -> Self {
        Self::new(Signature::kernel(name, []))
    }

    /// Adds a last parameter in `.param`, and returns its name, such as `saxpy_param_0`.
    pub fn parameter(&mut self, type_: ScalarType) -> Name {
        let Signature { name, parameters, .. } = &mut self.function.signature;
        let name = generated(&format!("{name}_param_{}", parameters.len()));
        parameters.push(Parameter::new(type_, name.clone()));
        name
    }

    /// Returns a new register.
    pub fn register(&mut self, type_: ScalarType) -> Register {
        let known = self.registers.iter().position(|&(known, _)| known == type_);
        let index = known.unwrap_or_else(|| {
            self.registers.push((type_, 0));
            self.registers.len() - 1
        });
        let count = &mut self.registers[index].1;
        Register { type_, number: std::mem::replace(count, *count + 1) }
    }

    /// Returns a new predicate register.
    pub fn predicate(&mut self) -> Predicate {
        Predicate { register: self.register(ScalarType::Pred), is_negated: false }
    }

    /// Returns a new label, to [`place`](Self::place) once.
    pub fn label(&mut self) -> JumpTarget {
        self.placements.push(0);
        JumpTarget(self.placements.len() - 1)
    }

    /// Appends an instruction, or any other statement.
    pub fn push(&mut self, statement: impl Into<Statement<I>>) {
        self.function.push(statement);
    }

    /// Appends an instruction that runs only where `predicate` holds.
    pub fn push_if(&mut self, predicate: Predicate, instruction: impl Into<I>) {
        let guard =
            Guard { negated: predicate.is_negated, ..Guard::when(predicate.register.name()) };
        self.push(Statement::Instruction(InstructionStatement::guarded(guard, instruction)));
    }

    /// Appends the instruction that `make` builds around a new register, and returns that register.
    pub fn compute<F: Into<I>>(
        &mut self,
        type_: ScalarType,
        make: impl FnOnce(Register) -> F,
    ) -> Register {
        let result = self.register(type_);
        self.push(Statement::Instruction(InstructionStatement::new(make(result))));
        result
    }

    /// Makes `label` mark the next instruction.
    pub fn place(&mut self, label: JumpTarget) {
        // A label of another builder stands for this one's label of the same number.
        self.placements.resize(self.placements.len().max(label.0 + 1), 0);
        self.placements[label.0] += 1;
        self.push(Statement::Label(Label::new(label.name())));
    }

    /// Returns the function, with its registers declared at the start of its body.
    pub fn finish(self) -> Result<Function<I>, BuildError> {
        let Self { mut function, registers, placements } = self;
        if let Some(label) = placements.iter().position(|&count| count != 1) {
            return Err(BuildError::Misplaced(JumpTarget(label).name()));
        }
        let prefixes = Vec::from_iter(registers.iter().map(|&(it, _)| register_prefix(it, None)));
        let is_taken = |name: &&Name| {
            let prefix = stem(name.as_str());
            prefix == LABEL_PREFIX || prefixes.iter().any(|taken| taken == prefix)
        };
        let Signature { returns, parameters, .. } = &function.signature;
        let passed = returns.iter().chain(parameters).filter_map(|it| it.name.as_ref());
        let variables = function.body.flattened().filter_map(|statement| match statement {
            Statement::Variable(variable) => Some(&variable.declarators),
            _ => None,
        });
        if let Some(name) = passed.chain(variables.flatten().map(|it| &it.name)).find(is_taken) {
            return Err(BuildError::Clash(name.clone()));
        }
        let declarations = registers.iter().zip(&prefixes).map(|(&(type_, count), prefix)| {
            Statement::Variable(Box::new(VariableDeclaration::registers(
                type_,
                generated(prefix),
                count,
            )))
        });
        function.body.statements.splice(..0, declarations);
        Ok(function)
    }
}

impl Register {
    /// Returns the type that the register is declared with.
    pub fn scalar_type(self) -> ScalarType {
        self.type_
    }

    /// Returns the register's name.
    pub fn name(self) -> Name {
        generated(&self.to_string())
    }
}

impl JumpTarget {
    /// Returns the label's name.
    pub fn name(self) -> Name {
        generated(&self.to_string())
    }
}

impl Not for Predicate {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", register_prefix(self.type_, None), self.number)
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        GeneralOperand::from(*self).fmt(formatter)
    }
}

impl fmt::Display for JumpTarget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{LABEL_PREFIX}{}", self.0)
    }
}

impl From<Register> for GeneralOperand {
    fn from(register: Register) -> Self {
        register.name().into()
    }
}

impl From<Register> for AddressOperand {
    fn from(register: Register) -> Self {
        register.name().into()
    }
}

impl From<Predicate> for GeneralOperand {
    fn from(Predicate { register, is_negated }: Predicate) -> Self {
        if is_negated { Self::Not(Box::new(register.name())) } else { register.into() }
    }
}

impl From<JumpTarget> for GeneralOperand {
    fn from(label: JumpTarget) -> Self {
        label.name().into()
    }
}
