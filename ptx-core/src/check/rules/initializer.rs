//! Initial values against their declarations.

use super::float_advice;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::check::names::misuse;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::symbols::symbol::SymbolKind;
use crate::tree::initializer::{
    Initializer, Masked, MaskedValue, OpaqueField, OpaqueMember, SymbolAddress,
};
use crate::tree::initializer_list::InitializerList;
use crate::tree::storage::{Storage, length};
use crate::tree::variable::{Declarator, Linkage, VariableDeclaration, VectorSize};
use crate::vocabulary::releases::gate;
use crate::vocabulary::target::Gate;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

const PLAIN_FUNCTION: &str = "the address of a function takes no `generic` and no offset";

/// Checks the initial value, if any, of one declarator.
pub(super) fn check(
    context: &Context<'_>,
    variable: &VariableDeclaration,
    declarator: &Declarator,
) {
    let Some(value) = &declarator.initializer else {
        return;
    };
    let refusal = match (variable.linkage, variable.space) {
        (Some(Linkage::Extern), _) => Some("an `.extern`".into()),
        (_, StateSpace::Global | StateSpace::Const) => None,
        (_, space) => Some(format!("a `{space}`")),
    };
    if let Some(what) = refusal {
        let message = format!("{what} variable cannot have an initial value");
        return context.error(Code::InvalidInitializer, declarator.span, message);
    }
    let (storage, span) = (Storage::of_variable(variable, declarator), declarator.span);
    let (path, met_gates) = Default::default();
    let mut check = ValueCheck { context, storage, span, path, met_gates, has_function: false };
    if let Err(error) = check.value(value).and_then(|()| check.offsets_of_functions()) {
        context.report(*error);
    }
}

/// The first mistake ends the check of a value, since the rest would mostly repeat it.
type Outcome = Result<(), Box<Diagnostic>>;

struct ValueCheck<'c, 'a> {
    context: &'c Context<'a>,
    storage: Storage<'c>,
    /// The declarator.
    span: Span,
    /// The index in each enclosing list.
    path: Vec<usize>,
    /// A table repeats one feature many times, and one report of it is enough.
    met_gates: Vec<Gate>,
    has_function: bool,
}

impl ValueCheck<'_, '_> {
    fn value(&mut self, value: &Initializer) -> Outcome {
        let depth = self.path.len();
        let dimension = self.storage.dimensions.get(depth);
        let lanes = self.storage.vector.map(VectorSize::lanes);
        let lanes = lanes.filter(|_| depth == self.storage.dimensions.len());
        let type_ = self.storage.type_;
        match (value, dimension, lanes) {
            (Initializer::Fields(fields), ..) if self.storage.is_opaque() => self.fields(fields),
            (Initializer::List(list), Some(&size), _) => self.list(list, length(size)).map(drop),
            (Initializer::List(list), None, Some(lanes)) => {
                match self.list(list, Some(lanes.into()))? {
                    count if count == lanes as usize => Ok(()),
                    count => {
                        self.fail(format!("a vector of {lanes} needs {lanes} values, not {count}"))
                    }
                }
            }
            (_, Some(_), _) => {
                self.fail("expected a list in braces for this dimension of the array")
            }
            (_, _, Some(lanes)) => {
                self.fail(format!("expected a vector of {lanes} values in braces"))
            }
            (Initializer::List(list), ..) if self.storage.is_opaque() && list.is_empty() => Ok(()),
            _ if self.storage.is_opaque() => {
                self.fail(format!("a `{type_}` is initialised with `{{property = value, ...}}`"))
            }
            (Initializer::List(_) | Initializer::Fields(_), ..) => {
                self.fail(format!("expected one `{type_}` value, found braces"))
            }
            (Initializer::Constant(constant), ..) => self.constant(*constant),
            (Initializer::Address(address), ..) => self.address(address, false),
            (Initializer::Masked(masked), ..) => self.masked(masked),
        }
    }

    /// Checks the elements of a list that has room for `room`, and counts them.
    fn list(
        &mut self,
        list: &InitializerList,
        room: Option<u64>,
    ) -> Result<usize, Box<Diagnostic>> {
        // If the list fits and holds numbers of one kind, checking the first is enough.
        let alike = list.len_if_alike().filter(|&len| room.is_none_or(|room| len as u64 <= room));
        let mut count = 0;
        for element in list.iter().take(if alike.is_some() { 1 } else { usize::MAX }) {
            self.path.push(count);
            if room == Some(count as u64) {
                let given = list.len();
                self.fail(format!(
                    "too many initial values: {given} where there is room for {count}"
                ))?;
            }
            self.value(&element)?;
            self.path.pop();
            count += 1;
        }
        Ok(alike.unwrap_or(count))
    }

    #[inline]
    fn constant(&mut self, constant: Constant) -> Outcome {
        let type_ = self.storage.type_;
        let (message, help) = match (type_.kind(), constant.as_i64()) {
            _ if type_.is_format() || matches!(type_, ScalarType::F16 | ScalarType::F16x2) => (
                format!("a `{type_}` variable cannot have an initial value"),
                format!("declare it as `.b{}` and give the bits", type_.bits()),
            ),
            (TypeKind::Float, Some(integer)) => {
                let error = self.error(format!("an integer cannot initialise the type `{type_}`"));
                return Err(float_advice::advise(self.context, error, integer, type_.bits()).into());
            }
            (TypeKind::Signed | TypeKind::Unsigned, None) => (
                format!("a floating-point number cannot initialise the type `{type_}`"),
                "write an integer, or declare a floating-point type".into(),
            ),
            _ => return Ok(()),
        };
        Err(Box::new(self.error(message).with_help(help)))
    }

    fn masked(&mut self, masked: &Masked) -> Outcome {
        self.require(gate!(7, 1), "a mask in an initial value");
        match &masked.value {
            MaskedValue::Address(address) => self.address(address, true),
            MaskedValue::Integer(value) => {
                self.require(gate!(7, 2), "a mask on an integer");
                self.constant(Constant::Signed(*value))
            }
        }
    }

    fn address(&mut self, address: &SymbolAddress, is_masked: bool) -> Outcome {
        let Some(symbol) = self.context.resolve(&address.name) else {
            return Ok(());
        };
        self.has_function |= matches!(symbol.kind(), SymbolKind::Function | SymbolKind::Kernel);
        match (symbol.kind(), symbol.space()) {
            (SymbolKind::Function | SymbolKind::Kernel, _)
                if address.generic || address.offset != 0 =>
            {
                return self.fail(PLAIN_FUNCTION);
            }
            (SymbolKind::Function, _) => {
                self.require(gate!(2, 1, sm 20), "a function as an initial value")
            }
            (SymbolKind::Kernel, _) => {
                self.require(gate!(3, 1, sm 35), "a kernel as an initial value")
            }
            (_, Some(StateSpace::Global | StateSpace::Const)) if address.generic => {
                self.require(gate!(3, 1), "`generic`");
            }
            (_, Some(StateSpace::Global | StateSpace::Const)) => {
                self.require(gate!(2, 1), "an address as an initial value");
            }
            _ => {
                let expected = "a function, or a `.global` or `.const` variable";
                let span = self.place();
                let error = misuse(Code::InvalidInitializer, span, &address.name, symbol, expected);
                return Err(Box::new(error));
            }
        }
        match self.storage.type_ {
            ScalarType::U32 | ScalarType::U64 => Ok(()),
            ScalarType::U8 if is_masked => Ok(()),
            other if is_masked => {
                self.fail(format!("a byte of an address initialises a `.u8`, not a `{other}`"))
            }
            other => {
                self.fail(format!("an address initialises a `.u32` or `.u64`, not a `{other}`"))
            }
        }
    }

    /// Refuses `f+0`, which only the text tells from `f`.
    fn offsets_of_functions(&self) -> Outcome {
        if !self.has_function {
            return Ok(());
        }
        let mut previous = None;
        for (token, span) in self.context.locator(self.span).tokens() {
            if token == b"+"
                && let Some(name) =
                    previous.and_then(|word| Name::new(str::from_utf8(word).ok()?).ok())
                && self.context.signature_of(&name).is_some()
            {
                return Err(Box::new(Diagnostic::error(
                    Code::InvalidInitializer,
                    span,
                    PLAIN_FUNCTION,
                )));
            }
            previous = Some(token);
        }
        Ok(())
    }

    fn fields(&mut self, fields: &[OpaqueField]) -> Outcome {
        let type_ = self.storage.type_;
        let members = OpaqueMember::ALL.iter();
        let most = members.filter(|&&member| has_member(type_, member)).count();
        if fields.len() > most {
            return self.fail(format!("a `{type_}` has only {most} properties"));
        }
        for &OpaqueField { member, .. } in fields {
            if !has_member(type_, member) {
                let message = format!("a `{type_}` has no property {}", quoted(member.as_str()));
                let span = self.context.find_in(self.span, member.as_str());
                return Err(Box::new(Diagnostic::error(Code::InvalidInitializer, span, message)));
            }
            let gate = match member {
                OpaqueMember::ChannelDataType | OpaqueMember::ChannelOrder => gate!(2, 1),
                OpaqueMember::ForceUnnormalizedCoords => gate!(2, 2),
                _ => continue,
            };
            self.context.require_word_in(gate, self.span, member.as_str());
        }
        Ok(())
    }

    fn require(&mut self, gate: Gate, feature: &str) {
        if self.context.is_concerned_by(gate) && !self.met_gates.contains(&gate) {
            self.met_gates.push(gate);
            self.context.require_at(gate, self.place(), feature);
        }
    }

    #[cold]
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::InvalidInitializer, self.place(), message)
    }

    fn fail(&self, message: impl Into<String>) -> Outcome {
        Err(Box::new(self.error(message)))
    }

    /// The text of the current value.
    fn place(&self) -> Span {
        let tokens = self.context.locator(self.span).tokens();
        let first = tokens.skip_while(|&(token, _)| token != b"=").nth(1);
        let whole = Span::new(first.map_or(self.span, |(_, at)| at).start(), self.span.end());
        let element = |span, &index| self.context.locator(span).element(index).unwrap_or(span);
        self.path.iter().fold(whole, element)
    }
}

fn has_member(type_: ScalarType, member: OpaqueMember) -> bool {
    use OpaqueMember::*;
    use ScalarType::{Samplerref, Surfref, Texref};
    match member {
        Width | Height | Depth | ChannelDataType | ChannelOrder | ArraySize => type_ != Samplerref,
        FilterMode | AddrMode0 | AddrMode1 | AddrMode2 => type_ != Surfref,
        NormalizedCoords | NumMipmapLevels | NumSamples => type_ == Texref,
        ForceUnnormalizedCoords => type_ == Samplerref,
        MemoryLayout => type_ == Surfref,
    }
}
