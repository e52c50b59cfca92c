//! Building a function, with registers that declare themselves.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use ptx_grammar::collect::CollectVec;

use super::naming::{generated, register_prefix, stem};
use super::snippet::SnippetParser;
use crate::base::error::PtxParseError;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::tree::function::{Function, Parameter, Signature};
use crate::tree::statement::Statement;
use crate::tree::variable::VariableDeclaration;
use crate::tree::visit::VisitMut;
use crate::vocabulary::types::ScalarType;

const LABEL_PREFIX: &str = "$L";
/// What the provisional name of a register or label starts with.
const UNFINISHED: &str = "%unfinished$";

/// Builds a kernel or a function, and declares the registers that it hands out.
///
/// Each register and label has a provisional name that no other builder gives out, so that one from
/// another builder is refused. [`finish`](Self::finish) renames them as compilers do, to `%r0`, `%f1`,
/// `$L0` and so on. [`check`](crate::Module::check) tells whether each fits its instructions.
///
/// ```
/// use ptx_core::edit::FunctionBuilder;
/// use ptx_core::{ScalarType, UntypedInstruction};
///
/// let mut kernel = FunctionBuilder::<UntypedInstruction>::kernel("tick".parse()?);
/// let (time, again) = (kernel.register(ScalarType::B32), kernel.label());
/// kernel.push(format!("{again}: mov.u32 {time}, %clock; bra {again};"))?;
/// assert!(kernel.finish()?.to_string().contains(".reg .b32 %r<1>;"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FunctionBuilder<I> {
    function: Function<I>,
    parser: SnippetParser<I>,
    /// How many registers of each type there are, in the order first asked for.
    registers: Vec<(ScalarType, u32)>,
    /// The final names of the labels.
    labels: Vec<Name>,
    /// The final name for each provisional one.
    names: HashMap<Name, Name>,
}

/// Why a [`FunctionBuilder`] cannot make its function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// A label was handed out, and was placed never or more than once.
    Misplaced(Name),
    /// The code has a name, such as `%r3`, that could collide with the builder's own registers or labels.
    Clash(Name),
    /// The code uses a register or a label from another builder.
    Foreign,
}

impl Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misplaced(name) => {
                write!(formatter, "the label `{name}` must be placed exactly once")
            }
            Self::Clash(name) => {
                write!(formatter, "`{name}` is named like the builder's own registers or labels")
            }
            Self::Foreign => {
                formatter.write_str("a register or a label belongs to another function")
            }
        }
    }
}

impl std::error::Error for BuildError {}

impl<I: InstructionSet> FunctionBuilder<I> {
    /// Starts a function with `signature`.
    pub fn new(signature: Signature) -> Self {
        let (function, names) = (Function::new(signature), HashMap::default());
        let parser = SnippetParser::new(I::scope());
        Self { function, parser, registers: Vec::new(), labels: Vec::new(), names }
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
    pub fn register(&mut self, type_: ScalarType) -> Name {
        let known = self.registers.iter().position(|&(known, _)| known == type_);
        let index = known.unwrap_or_else(|| {
            self.registers.push((type_, 0));
            self.registers.len() - 1
        });
        let name =
            generated(&format!("{}{}", register_prefix(type_, None), self.registers[index].1));
        self.registers[index].1 += 1;
        self.hand_out(name)
    }

    /// Returns a new label, which the code must place once, as `{label}:`.
    pub fn label(&mut self) -> Name {
        let name = generated(&format!("{LABEL_PREFIX}{}", self.labels.len()));
        self.labels.push(name.clone());
        self.hand_out(name)
    }

    /// Returns the provisional name of a register or label that is to be called `name`.
    fn hand_out(&mut self, name: Name) -> Name {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let provisional = generated(&format!("{UNFINISHED}{serial}"));
        self.names.insert(provisional.clone(), name);
        provisional
    }

    /// Appends statements, given as text or as a typed value. On an error nothing changes.
    pub fn push(&mut self, code: impl Display) -> Result<(), PtxParseError> {
        self.function.body.statements.extend(self.parser.statements(&code.to_string())?.statements);
        Ok(())
    }

    /// Returns the function, with its registers declared at the start of its body.
    pub fn finish(self) -> Result<Function<I>, BuildError> {
        let Self { mut function, registers, labels, names, .. } = self;
        let prefixes = registers.iter().map(|&(it, _)| register_prefix(it, None)).collect_vec();
        let mut naming = Naming { names, prefixes: &prefixes, outcome: Ok(()) };
        naming.visit_function(&mut function);
        naming.outcome?;
        let mut placements = HashMap::<_, usize>::default();
        for statement in function.body.flattened() {
            if let Statement::Label(label) = statement {
                *placements.entry(&label.name).or_default() += 1;
            }
        }
        if let Some(label) = labels.into_iter().find(|label| placements.get(label) != Some(&1)) {
            return Err(BuildError::Misplaced(label));
        }
        let declarations = registers.iter().zip(&prefixes).map(|(&(type_, count), prefix)| {
            VariableDeclaration::registers(type_, generated(prefix), count).into()
        });
        function.body.statements.splice(..0, declarations);
        Ok(function)
    }
}

/// Gives registers and labels their final names, and refuses any other name that could be one.
struct Naming<'a> {
    names: HashMap<Name, Name>,
    prefixes: &'a [String],
    outcome: Result<(), BuildError>,
}

impl<I: InstructionSet> VisitMut<I> for Naming<'_> {
    fn visit_name(&mut self, name: &mut Name) {
        let prefix = stem(name.as_str());
        match self.names.get(name) {
            Some(own) => *name = own.clone(),
            None if prefix == UNFINISHED => self.outcome = Err(BuildError::Foreign),
            None if prefix == LABEL_PREFIX || self.prefixes.iter().any(|it| it == prefix) => {
                self.outcome = Err(BuildError::Clash(name.clone()));
            }
            None => {}
        }
    }
}
