//! The variables and arguments that a function's addresses are based on.

use foldhash::HashMap;

use super::fact::{Address, BaseId, Fact, Kind};
use super::number::{LowBits, Number};
use crate::analysis::body::Body;
use crate::lex::name::Name;
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::tree::function::Pointee;
use crate::tree::storage::Storage;
use crate::tree::variable::Linkage;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::StateSpace;

/// A variable or parameter in memory, or a pointer that a kernel's parameter holds.
#[derive(Clone)]
pub(crate) struct Base<'b> {
    pub name: Name,
    pub symbol: Symbol<'b>,
    /// For a pointer in a parameter, its offset there.
    pub held_at: Option<u64>,
    /// The size in bytes, if the declaration settles it.
    pub size: Option<u64>,
    /// The size of one element of an array.
    pub stride: u32,
    pub alignment: u32,
    /// Whether it is dynamic shared memory, whose size and alignment the launch gives.
    pub is_dynamic: bool,
}

#[derive(Default)]
pub(super) struct Bases<'b> {
    pub list: Vec<Base<'b>>,
    /// The address of each, or `None` for a name that is not in memory.
    addresses: HashMap<(SymbolId, Option<u64>), Option<Address>>,
}

impl<'b> Bases<'b> {
    /// Returns the address of a variable or parameter, in its own state space.
    pub fn variable(&mut self, body: &Body<'b>, name: BoundName<'_>) -> Option<Fact> {
        let key = (name.symbol_id()?, None);
        if !self.addresses.contains_key(&key) {
            let address = body.symbol(name).and_then(|symbol| self.add_variable(name, symbol));
            self.addresses.insert(key, address);
        }
        self.addresses[&key].map(fact_of)
    }

    fn add_variable(&mut self, name: BoundName<'_>, symbol: Symbol<'b>) -> Option<Address> {
        let (storage, size, is_extern) = match symbol.declaration() {
            Declaration::Variable(variable, declarator) => (
                Storage::of_variable(variable, declarator),
                Storage::defined_bytes(variable, declarator),
                variable.linkage == Some(Linkage::Extern),
            ),
            Declaration::Parameter(parameter) => {
                (Storage::of_parameter(parameter), Storage::of_parameter(parameter).bytes(), false)
            }
            _ => return None,
        };
        let space = MemorySpace::from_spelling(storage.space.as_str())?;
        if storage.is_opaque() {
            return None;
        }
        let is_dynamic = is_extern && storage.space == StateSpace::Shared;
        let base = Base {
            name: name.name().clone(),
            symbol,
            held_at: None,
            size: size.filter(|_| !is_dynamic),
            stride: storage.element_bits() / 8,
            alignment: storage.aligned_to(),
            is_dynamic,
        };
        Some(self.add(base, Some(space), Some(false)))
    }

    /// Returns the value at `offset` in a parameter, as a pointer, if the parameter is a kernel's.
    pub fn argument(&mut self, parameter: BaseId, offset: u64) -> Option<Fact> {
        let holder = &self.list[parameter.index as usize];
        let (SymbolKind::KernelParameter, None, Declaration::Parameter(declared)) =
            (holder.symbol.kind(), holder.held_at, holder.symbol.declaration())
        else {
            return None;
        };
        let key = (holder.symbol.id(), Some(offset));
        if !self.addresses.contains_key(&key) {
            let (space, is_generic) = match declared.pointee {
                Some(Pointee::Space(space)) => {
                    (MemorySpace::from_spelling(space.as_str()), Some(false))
                }
                Some(Pointee::Generic) => (None, Some(true)),
                _ => (None, None),
            };
            let alignment = declared.pointee_alignment.unwrap_or(1);
            let base = Base { held_at: Some(offset), size: None, alignment, ..holder.clone() };
            let address = self.add(base, space, is_generic);
            self.addresses.insert(key, Some(address));
        }
        self.addresses[&key].map(fact_of)
    }

    fn add(
        &mut self,
        base: Base<'b>,
        space: Option<MemorySpace>,
        is_generic: Option<bool>,
    ) -> Address {
        let id =
            BaseId { index: self.list.len() as u32, zeros: base.alignment.max(1).trailing_zeros() };
        self.list.push(base);
        Address {
            base: Some(id),
            offset: Number::exactly(0),
            space,
            is_generic,
            ..Address::UNKNOWN
        }
    }
}

fn fact_of(address: Address) -> Fact {
    let low = LowBits::new(address.base.map_or(0, |base| base.zeros), 0);
    Fact { kind: Kind::Address(address), value: Number::with(low), width: 64 }
}
