//! The words for the view's answers, as the tool's JSON and the Python package give them.

use std::fmt;

use super::control::{Convergence, Flow};
use super::memory::{AccessExtent, Direction};
use super::operand_type::OperandType;
use super::registers::Role;
use crate::vocabulary::memory::MemorySpace;

macro_rules! names {
    ($($type:ident { $($variant:ident = $name:literal),+ $(,)? })+) => {$(
        impl $type {
            /// Returns the variant's name in snake case, which stays the same in later releases.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    )+};
}

names! {
    Role { Read = "read", Write = "write", ReadWrite = "read_write" }
    Direction { Load = "load", Store = "store", Modify = "modify" }
    AccessExtent { Exact = "exact", AtMost = "at_most", Unknown = "unknown" }
    Flow {
        Next = "next", Branch = "branch", Call = "call", Return = "return", Exit = "exit",
        Unknown = "unknown",
    }
    Convergence {
        Independent = "independent", Active = "active", Mask = "mask", Warp = "warp",
        WarpPair = "warp_pair", Warpgroup = "warpgroup", Cta = "cta", Cluster = "cluster",
        Unknown = "unknown",
    }
    MemorySpace {
        Generic = "generic", Global = "global", Const = "const", Local = "local", Param = "param",
        Shared = "shared", SharedCluster = "shared_cluster", Tensor = "tensor",
        TensorMap = "tensor_map", Texture = "texture", Surface = "surface", Fabric = "fabric",
        Unknown = "unknown",
    }
}

/// Writes the type as PTX does, several as `.u32|.s32`, and a reason for none in snake case.
impl fmt::Display for OperandType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Data(type_) => type_.as_str(),
            Self::OneOf(types) => {
                return formatter
                    .pad(&Vec::from_iter(types.iter().map(|it| it.as_str())).join("|"));
            }
            Self::Address => "address",
            Self::Label => "label",
            Self::BranchTargets => "branch_targets",
            Self::Callee => "callee",
            Self::Signature => "signature",
            Self::Number => "number",
            Self::Any => "any",
            Self::Unknown => "unknown",
        })
    }
}
