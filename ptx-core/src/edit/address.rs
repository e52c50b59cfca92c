//! Computing the address of a memory access into a register.

use super::anchors::{Anchor, Place};
use super::editor::{AddressName, Editor};
use super::error::EditError;
use super::pending::Edit;
use super::snippet::Snippet;
use super::splice::Kind;
use crate::instruction::set::InstructionSet;
use crate::instruction::table::OperandKind;
use crate::instruction::view::memory::MemoryAccess;
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::name::Name;
use crate::operand::types::{AddressOperand, ArrayElement, GeneralOperand};
use crate::symbols::symbol::{Symbol, SymbolKind};
use crate::symbols::walk::Node;
use crate::tree::header::AddressSize;
use crate::tree::module::Module;
use crate::tree::statement::Statement;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

pub(super) const FOREIGN_ACCESS: &str = "the access is not one of this instruction's";

/// An address as a sum. With `counts_elements`, `index` and `offset` count the elements of `base`.
#[derive(Default)]
struct Sum<'a> {
    base: Option<&'a Name>,
    index: Option<&'a Name>,
    offset: i64,
    counts_elements: bool,
}

impl<'a> Sum<'a> {
    fn of(address: OperandRef<'a>) -> Option<Self> {
        let plain = |base, offset| Self { base, offset, ..Self::default() };
        let element = |ArrayElement { array, index, offset }: &'a ArrayElement| Self {
            index: index.as_ref(),
            counts_elements: true,
            ..plain(Some(array), *offset)
        };
        Some(match address {
            OperandRef::Address(AddressOperand::Based(at)) => plain(Some(&at.base), at.offset),
            OperandRef::Address(AddressOperand::Absolute(at)) => plain(None, *at),
            OperandRef::Address(AddressOperand::Element(at))
            | OperandRef::General(GeneralOperand::Element(at)) => element(at),
            OperandRef::Address(AddressOperand::Bare(at)) => Self::of(OperandRef::General(at))?,
            OperandRef::General(GeneralOperand::Name(base)) => plain(Some(base), 0),
            OperandRef::General(GeneralOperand::Offset(at)) => plain(Some(&at.base), at.offset),
            constant => plain(None, constant.as_constant()?.as_i64()?),
        })
    }
}

/// Returns the modifier with which `cvta` converts from `space`, if that has a window.
fn window(space: MemorySpace) -> Option<&'static str> {
    Some(match space {
        MemorySpace::Global => ".global",
        MemorySpace::Const => ".const",
        MemorySpace::Local => ".local",
        MemorySpace::Param => ".param",
        MemorySpace::Shared => ".shared",
        MemorySpace::SharedCluster => ".shared::cluster",
        _ => return None,
    })
}

fn is_register(symbol: Symbol<'_>) -> bool {
    symbol.is_register() || symbol.special_register().is_some()
}

/// Returns the instruction that copies `name` into the register `to` of `bits` bits.
///
/// An address is extended with zeros, whatever the type of its register.
fn copy(to: &Name, bits: u32, name: &Name, symbol: Symbol<'_>, keeps_sign: bool) -> String {
    match symbol.scalar_type().filter(|_| is_register(symbol)) {
        Some(type_) if type_.bits() != bits => {
            let sign = if keeps_sign && type_.kind() == TypeKind::Signed { 's' } else { 'u' };
            format!("cvt.{sign}{bits}.{sign}{} {to}, {name};", type_.bits())
        }
        Some(_) => format!("mov.b{bits} {to}, {name};"),
        None => format!("mov.u{bits} {to}, {name};"),
    }
}

impl<'a, I: InstructionSet> Editor<'a, I> {
    /// Returns a new register that holds the address of `access`, in the access's own state space.
    ///
    /// `access` is one of the [addresses](crate::InstructionView::addresses) of `instruction`. The
    /// code that computes the address is inserted before the instruction, so code that you then insert
    /// there can use the register. The register has the width of the module's addresses, or 64 bits
    /// if the module states none.
    ///
    /// # Errors
    ///
    /// There is no such address for an access through a handle or a descriptor, for tensor memory,
    /// or for a `.param` variable other than a kernel's parameter.
    pub fn effective_address(
        &mut self,
        instruction: &impl Anchor,
        access: &MemoryAccess<'_>,
    ) -> Result<Name, EditError> {
        self.address(instruction, access, false)
    }

    /// Returns a new register that holds the address of `access` as a generic address.
    ///
    /// In all else this is [`effective_address`](Self::effective_address).
    pub fn generic_address(
        &mut self,
        instruction: &impl Anchor,
        access: &MemoryAccess<'_>,
    ) -> Result<Name, EditError> {
        self.address(instruction, access, true)
    }

    fn address(
        &mut self,
        instruction: &dyn Anchor,
        access: &MemoryAccess<'_>,
        wants_generic: bool,
    ) -> Result<Name, EditError> {
        let place = &self.places.find(instruction)?;
        let refuse = |reason| self.unsuitable(place.span, reason);
        let view = place.instruction.filter(|view| view.values().any(|it| it == access.address));
        let (view, body) = view.zip(place.body).ok_or_else(|| refuse(FOREIGN_ACCESS))?;
        let is_pointer = access.address.as_address().is_some() || view.is_bracketed(access.operand);
        let is_addressable = access.space == MemorySpace::Generic || window(access.space).is_some();
        let sum = Sum::of(access.address).filter(|_| is_pointer && is_addressable);
        let Sum { base, index, mut offset, counts_elements } =
            sum.ok_or_else(|| refuse("this access has no address in a state space"))?;
        let base = base.map(|name| self.bound(place, name)).transpose()?;
        let index = index.map(|name| self.bound(place, name)).transpose()?;
        // A variable's name stands for its address in its own space, even in a generic access.
        let space = match base.map(|(_, symbol)| (symbol, symbol.space())) {
            Some((symbol, _)) if is_register(symbol) => Some(access.space),
            Some((symbol, Some(StateSpace::Param)))
                if symbol.kind() != SymbolKind::KernelParameter =>
            {
                None
            }
            Some((_, space)) => space.and_then(|space| MemorySpace::from_spelling(space.as_str())),
            None => Some(access.space),
        };
        let space = space.ok_or_else(|| refuse("the address of this name cannot be taken"))?;

        let bits = self.document.module.header.address_size.map_or(64, AddressSize::bits);
        let type_ = if bits == 32 { ScalarType::U32 } else { ScalarType::U64 };
        let at = self.register_in(body, type_);
        let mut lines = Vec::new();
        if let Some((name, symbol)) = base {
            lines.push(copy(&at, bits, name, symbol, false));
            let width = symbol.scalar_type().map_or(bits, ScalarType::bits);
            let size = if counts_elements { width * symbol.lanes() / 8 } else { 1 };
            if let Some((name, symbol)) = index {
                let wide = self.register_in(body, type_);
                lines.push(copy(&wide, bits, name, symbol, true));
                lines.push(format!("mad.lo.u{bits} {at}, {wide}, {size}, {at};"));
            }
            offset = offset.wrapping_mul(size.into());
            if offset != 0 {
                lines.push(format!("add.s{bits} {at}, {at}, {offset};"));
                // In a window, the sum of a 32-bit register and an offset wraps at 32 bits.
                let is_window = !matches!(space, MemorySpace::Generic | MemorySpace::Global);
                if is_window && is_register(symbol) && width < bits {
                    lines.push(format!("and.b{bits} {at}, {at}, 0xffffffff;"));
                }
            }
        } else {
            lines.push(format!("mov.u{bits} {at}, {offset};"));
        }
        if (wants_generic || access.space == MemorySpace::Generic)
            && let Some(window) = window(space)
        {
            lines.push(format!("cvta{window}.u{bits} {at}, {at};"));
        }
        let code = Snippet::trusted(lines.join("\n"));
        self.edits.push(Edit::at(place, Kind::Before, code));
        Ok(at)
    }

    /// Returns `name` with what it refers to in the instruction at `place`.
    fn bound(&self, place: &Place<'_>, name: &Name) -> Result<(&'a Name, Symbol<'a>), EditError> {
        let all = self.address_names.get_or_init(|| address_names(&self.document.module));
        let start = place.span.start();
        let rest = all[all.partition_point(|it| it.0 < start)..].iter();
        let found = rest.take_while(|it| it.0 == start).find(|it| it.1 == name);
        let undeclared = || self.unsuitable(place.span, "a name in the address is not declared");
        found.map(|&(_, name, symbol)| (name, symbol)).ok_or_else(undeclared)
    }
}

/// Resolves the names in all addresses, which is far quicker than resolving every name.
fn address_names<I: InstructionSet>(module: &Module<I>) -> Vec<AddressName<'_>> {
    let mut names = Vec::new();
    module.walk_with_symbols(|node, symbols| {
        let Node::Statement(Statement::Instruction(statement)) = node else { return };
        let view = statement.instruction.view();
        let Some(form) = view.node.form() else { return };
        for (index, slot) in form.operands.iter().enumerate() {
            if (slot.kind == OperandKind::Address || slot.bracket > 0)
                && let Some(value) = view.slot_value(form, index)
            {
                value.for_each_name(&mut |name| {
                    names
                        .extend(symbols.resolve(name).map(|it| (statement.span.start(), name, it)));
                });
            }
        }
    });
    names
}
