//! Statements that are valid, and for which `ptxas` still generates no code.

use foldhash::{HashMap, HashSet};

use super::parameters::CallParameters;
use super::traits::Traits;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::name::Name;
use crate::operand::types::{BasedAddress, GeneralOperand};
use crate::symbols::symbol::{Declaration, Symbol};
use crate::tree::function::Pointee;
use crate::tree::header::AddressSize;
use crate::tree::statement::Pragma;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::StateSpace;

const WIDEN_HELP: &str = "keep the pointer in a 64-bit register";

/// An error that counts only if `ptxas` generates code for `function`.
pub(super) struct Fault<'a> {
    pub function: &'a str,
    pub diagnostic: Diagnostic,
    pub fatal: Fatal,
}

/// When a fault in compiled code stops `ptxas`.
#[derive(Clone, Copy)]
pub(crate) enum Fatal {
    Always,
    WhenInlined,
    WithConvention,
}

/// The first use in a function of a modifier that must agree throughout a kernel.
#[derive(Clone, Copy)]
pub(super) struct UniformUse<'a> {
    pub function: &'a str,
    pub modifier: &'static str,
    pub span: Span,
}

impl UniformUse<'_> {
    /// The error for using this after one of `earlier`, as `.cta_group::2` after `.cta_group::1`.
    pub fn clash(&self, earlier: &[Self]) -> Option<Diagnostic> {
        let stem = |used: &Self| used.modifier.rsplit_once("::").map_or(used.modifier, |it| it.0);
        let first = earlier.iter().find(|first| stem(first) == stem(self))?;
        let message =
            format!("a kernel cannot use both `{}` and `{}`", first.modifier, self.modifier);
        let error = Diagnostic::error(Code::InvalidCombination, self.span, message);
        Some(error.with_note(first.span, format!("`{}` is used here", first.modifier)))
    }
}

/// What the bodies hold that may keep the module from loading, depending on what calls them.
#[derive(Default)]
pub(crate) struct CodeFaults<'a> {
    pub(super) faults: Vec<Fault<'a>>,
    pub(super) uniform: Vec<UniformUse<'a>>,
    /// The kernels whose registers may spill to shared memory, each with its pragma.
    pub(super) spilling: HashMap<&'a str, Span>,
    /// The first instruction that converts to or from a `.const` address.
    constant_conversion: Option<Span>,
    /// Where the uses of the current function start in `uniform`.
    own_uniform: usize,
    pub(super) parameters: CallParameters,
}

/// The name of the function whose body is being checked. A fragment has none.
pub(in crate::check) fn function_name<'a>(context: &Context<'a>) -> &'a str {
    context.function.map_or("", |signature| signature.name.as_str())
}

impl<'a> CodeFaults<'a> {
    pub fn start_item(&mut self) {
        self.own_uniform = self.uniform.len();
        self.parameters.results = HashSet::default();
    }

    /// Returns two counts. At least one changes whenever an instruction stores something here.
    #[inline]
    pub fn traces(&self) -> [usize; 2] {
        let conversions = usize::from(self.constant_conversion.is_some());
        let CallParameters { calls, stray_stores, .. } = &self.parameters;
        [self.faults.len() + self.uniform.len() + calls + conversions, stray_stores.len()]
    }

    /// Keeps an error until it is known whether `function` is compiled.
    pub fn defer(&mut self, function: &'a str, diagnostic: Diagnostic, fatal: Fatal) {
        self.faults.push(Fault { function, diagnostic, fatal });
    }

    /// Reports an instruction that has no code on GPUs from `first_gpu` on. With no such GPU named it is
    /// only a warning, since `ptxas` accepts the instruction for a virtual architecture.
    pub(super) fn refuse(&mut self, context: &Context<'a>, error: Diagnostic, first_gpu: u32) {
        if context.options.gpu().is_some_and(|gpu| gpu.number >= first_gpu) {
            self.defer(function_name(context), error, Fatal::Always);
        } else if !context.source.is_fragment {
            context.report(Diagnostic { severity: Severity::Warning, ..error });
        }
    }

    pub(in crate::check) fn check_pragma(&mut self, context: &Context<'a>, pragma: &Pragma) {
        if pragma.strings.iter().any(|hint| hint.as_str() == "enable_smem_spilling") {
            self.spilling.insert(function_name(context), pragma.span);
        }
    }

    pub(in crate::check) fn check_head(&mut self, context: &Context<'a>, traits: &Traits) {
        if traits.converted == Some(MemorySpace::Const) {
            self.constant_conversion.get_or_insert(context.statement);
        }
        if let Some(type_) = traits.converted.and(traits.narrow_type) {
            let message = format!("a generic address has 64 bits, but `{type_}` has 32");
            let error = Diagnostic::error(Code::NarrowAddress, context.find(type_), message);
            let help = "convert with 64 bits, and narrow or widen with `cvt`";
            report_narrow(context, error.with_help(help));
        }
        for &modifier in &traits.uniform {
            let earlier = &self.uniform[self.own_uniform..];
            if earlier.iter().any(|used| used.modifier == modifier) {
                continue;
            }
            let function = function_name(context);
            let used = UniformUse { function, modifier, span: context.find(modifier) };
            match used.clash(earlier) {
                Some(error) if context.source.is_fragment => {
                    context.report(Diagnostic { severity: Severity::Warning, ..error });
                }
                Some(error) => self.defer(function, error, Fatal::Always),
                None => {}
            }
            self.uniform.push(used);
        }
    }

    pub(in crate::check) fn check_constant_pointers(&self, context: &Context<'_>) {
        let Some(conversion) = self.constant_conversion else { return };
        let pointers = context.symbols.latest().filter(|symbol| {
            matches!(symbol.declaration(), Declaration::Parameter(parameter)
                if parameter.pointee == Some(Pointee::Space(StateSpace::Const)))
        });
        if let Some(pointer) = pointers.last() {
            let message =
                "a module whose kernel takes a `.ptr .const` cannot convert `.const` addresses";
            let span = context.find_in(conversion, ".const");
            let error = Diagnostic::error(Code::Unsupported, span, message);
            context.report(error.with_note(pointer.span(), "this parameter points to constants"));
        }
    }

    /// Checks the operand in slot `index`, which is no address and is what its form expects.
    #[inline]
    pub(in crate::check) fn check_value(
        &mut self,
        context: &Context<'a>,
        traits: &Traits,
        index: usize,
        value: OperandRef<'_>,
    ) {
        match value {
            _ if (traits.narrowing_operands | traits.measured_operands) >> index & 1 == 0 => {}
            OperandRef::General(GeneralOperand::Name(name)) => {
                self.check_name(context, traits, index, name)
            }
            OperandRef::General(GeneralOperand::Element(it)) => {
                self.check_name(context, traits, index, &it.array)
            }
            _ => {}
        }
    }

    fn check_name(&mut self, context: &Context<'a>, traits: &Traits, index: usize, name: &Name) {
        let Some(symbol) = context.symbols.resolve(name) else { return };
        let is_function = matches!(symbol.declaration(), Declaration::Function(_));
        if is_function && traits.measured_operands >> index & 1 == 1 {
            let message =
                format!("`{}` cannot take the address of a function directly", traits.mnemonic);
            let error = Diagnostic::error(Code::Unsupported, context.find(name.as_str()), message);
            self.refuse(context, error.with_help("move it into a register first"), 0);
        } else if symbol.space() == Some(StateSpace::Global)
            && traits.narrowing_operands >> index & 1 == 1
            && let Some(type_) = traits.narrow_type
        {
            let (span, name) = (context.find(name.as_str()), quoted(name.as_str()));
            let message = format!("the address of {name} has 64 bits, but `{type_}` has 32");
            let error = Diagnostic::error(Code::NarrowAddress, span, message);
            report_narrow(context, error.with_help(WIDEN_HELP));
        }
    }

    /// Checks an address that is based on `base`, and is what its form expects.
    pub(in crate::check) fn check_address(
        &mut self,
        context: &Context<'a>,
        traits: &Traits,
        address: &BasedAddress,
        base: Symbol<'_>,
    ) {
        let place = || context.find(address.base.as_str());
        let bits = base.scalar_type().map_or(0, |type_| type_.bits());
        let (adjective, help) = match (base.space(), traits.space) {
            (Some(StateSpace::Param), _) => {
                return self.check_parameter(context, traits, address, base);
            }
            _ if traits.takes_pointer_of(bits) => return,
            // In a kernel, such a pointer can only lead to its own parameters, which are read-only.
            (Some(StateSpace::Reg), Some(MemorySpace::Param)) if context.is_in_kernel() => {
                let message = "a kernel cannot store to `.param` through a pointer";
                let error = Diagnostic::error(Code::WrongStateSpace, place(), message);
                return self.refuse(context, error, 90);
            }
            (Some(StateSpace::Reg | StateSpace::Sreg), Some(MemorySpace::Global)) => ("global", ""),
            (Some(StateSpace::Reg | StateSpace::Sreg), Some(MemorySpace::Generic)) => {
                ("generic", ", or add `.shared` if it points to shared memory")
            }
            _ => return,
        };
        let name = quoted(address.base.as_str());
        let message = format!("a {adjective} address has 64 bits, but {name} has 32");
        let severity = if traits.hides_width { Diagnostic::warning } else { Diagnostic::error };
        let fault = severity(Code::NarrowAddress, place(), message);
        let help = format!("{WIDEN_HELP}{help}");
        report_narrow(context, fault.with_note(base.span(), "declared here").with_help(help));
    }
}

/// Reports a global or generic address of 32 bits. One such address makes `ptxas` take the whole module for 32-bit code.
fn report_narrow(context: &Context<'_>, mut fault: Diagnostic) {
    let is_judged = context.options.gpu().is_some() || context.source.is_fragment;
    if !is_judged || context.options.has_narrow_addresses(context.dialect.target) {
        fault.severity = Severity::Warning;
    }
    // With `.address_size 32`, the header is at fault if anything is.
    if context.header.address_size != Some(AddressSize::Bits32) {
        context.report(fault);
    }
}
