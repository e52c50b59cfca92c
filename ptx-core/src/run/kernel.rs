//! What a launch needs to know of a kernel: its parameters, its bounds and its variables.

use foldhash::HashMap;

use super::memory::layout::Layout;
use crate::analysis::index::ModuleIndex;
use crate::analysis::index::entity::{EntityId, Variable};
use crate::analysis::reflect::launch::LaunchBounds;
use crate::analysis::reflect::layout::ParameterLayout;

use crate::lex::name::Name;
use crate::tree::function::Signature;
use crate::vocabulary::target::Architecture;
use crate::vocabulary::types::StateSpace;

/// The free bytes after each parameter.
const PARAMETER_GAP: u32 = 64;
/// A GPU keeps this much of a block's shared memory for itself, and aligns the dynamic part to it.
const SHARED_START: u32 = 1024;
/// The shared addresses that the descriptor of a matrix can hold.
const SHARED_RANGE: u64 = 1 << 18;

pub(crate) struct Kernel {
    pub function: EntityId,
    pub bounds: LaunchBounds,
    /// The parameters as a real launch packs them.
    pub packing: ParameterLayout,
    /// The parameters as the kernel sees them here, with gaps.
    pub parameters: Layout,
    pub parameter_offsets: HashMap<Name, u32>,
    /// The variables that it or its callees may use.
    pub variables: Vec<EntityId>,
}

/// The shared memory of each block of a launch.
#[derive(Default)]
pub(crate) struct SharedLayout {
    pub layout: Layout,
    offsets: HashMap<EntityId, u32>,
}

impl SharedLayout {
    pub fn offset_of(&self, variable: EntityId) -> u32 {
        self.offsets.get(&variable).copied().unwrap_or(0)
    }
}

/// Returns the most shared memory that a block can have on a GPU, if its launch asks for it.
fn most_shared_bytes(gpu: Architecture) -> u64 {
    1024 * match gpu.number {
        ..70 => 48,
        70..75 => 96,
        75 => 64,
        80 | 87 => 163,
        90..120 => 227,
        _ => 99,
    }
}

impl Kernel {
    /// Returns `None` if the parameters are too large.
    pub fn new(
        index: &ModuleIndex,
        function: EntityId,
        signature: &Signature,
        packing: ParameterLayout,
    ) -> Option<Self> {
        let (mut parameters, mut parameter_offsets) = (Layout::default(), HashMap::default());
        for parameter in &packing.parameters {
            let name = parameter.name.clone().unwrap_or_else(|| Name::from_lexed(b"_"));
            let offset =
                parameters.place(name.clone(), parameter.size, parameter.alignment, PARAMETER_GAP);
            parameter_offsets.insert(name, offset?);
        }
        let mut variables = index.reach(&[function], |entity| &entity.uses);
        variables.retain(|&id| index[id].variable().is_some());
        variables.sort_unstable();
        Some(Self {
            function,
            bounds: LaunchBounds::of(signature),
            packing,
            parameters,
            parameter_offsets,
            variables,
        })
    }

    /// Lays out the shared variables with gaps between them, or says why a GPU has no room for them.
    pub fn shared_layout(
        &self,
        index: &ModuleIndex,
        dynamic_bytes: u32,
        gpu: Architecture,
    ) -> Result<SharedLayout, String> {
        let variables = self.variables.iter().filter_map(|&id| Some((id, index[id].variable()?)));
        let (dynamic, fixed): (Vec<(_, &Variable)>, Vec<_>) = variables
            .filter(|(_, it)| it.space == StateSpace::Shared)
            .partition(|(_, it)| it.is_dynamic_shared());
        let bytes =
            fixed.iter().fold(0_u64, |sum, (_, it)| sum.saturating_add(it.bytes.unwrap_or(0)));
        let (total, most) = (bytes.saturating_add(dynamic_bytes.into()), most_shared_bytes(gpu));
        let too_large = || {
            format!(
                "a block needs {total} bytes of shared memory, but `{gpu}` gives at most {most}"
            )
        };
        if total > most {
            return Err(too_large());
        }
        let padding: u64 = fixed.iter().map(|(_, it)| u64::from(it.alignment.max(16))).sum();
        let spare = SHARED_RANGE.saturating_sub(total + padding + 2 * u64::from(SHARED_START));
        let mut shared = SharedLayout::default();
        shared.layout.end = SHARED_START;
        for (id, variable) in &fixed {
            let size = variable.bytes.unwrap_or(0);
            let gap = size.max(SHARED_START.into()).min(spare / fixed.len() as u64) as u32;
            let offset = shared.layout.place(variable.name.clone(), size, variable.alignment, gap);
            shared.offsets.insert(*id, offset.ok_or_else(too_large)?);
        }
        // All arrays of unstated size start at the same address.
        if let Some((_, first)) = dynamic.first() {
            let alignment = dynamic.iter().map(|(_, it)| it.alignment).fold(SHARED_START, u32::max);
            let offset = shared
                .layout
                .place(first.name.clone(), dynamic_bytes.into(), alignment, 0)
                .ok_or_else(too_large)?;
            shared.offsets.extend(dynamic.iter().map(|(id, _)| (*id, offset)));
        }
        if u64::from(shared.layout.end) > 2 * SHARED_RANGE {
            return Err(too_large());
        }
        Ok(shared)
    }
}
