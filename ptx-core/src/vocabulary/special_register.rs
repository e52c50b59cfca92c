//! The read-only registers that every module has without declaring them.

use super::releases::gate;
use super::target::Gate;
use super::types::ScalarType;

macro_rules! special_registers {
    ($($variant:ident = $name:literal: $type_:ident x $components:literal, $gate:expr;)+) => {
        /// A predefined, read-only register such as `%tid`.
        ///
        /// In the tree it is a [`Name`](crate::Name) like any other, because a declaration inside a
        /// function may shadow it. A [`SymbolTable`](crate::SymbolTable) takes that into account.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum SpecialRegister {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl SpecialRegister {
            /// Every special register.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The register with this name, which has its `%` and no component.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// The register's name, with its `%`.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The type of the register, or of each of its components.
            pub const fn scalar_type(self) -> ScalarType {
                match self {
                    $(Self::$variant => ScalarType::$type_,)+
                }
            }

            /// 4 for a vector such as `%tid`, whose `.w` is unused, and 1 for any other register.
            pub const fn components(self) -> u32 {
                match self {
                    $(Self::$variant => $components,)+
                }
            }

            /// The version and target that have the register.
            pub const fn gate(self) -> Gate {
                match self {
                    $(Self::$variant => $gate,)+
                }
            }
        }
    };
}

special_registers! {
    Tid = "%tid": U32 x 4, gate!(1, 0);
    Ntid = "%ntid": U32 x 4, gate!(1, 0);
    Laneid = "%laneid": U32 x 1, gate!(1, 3);
    Warpid = "%warpid": U32 x 1, gate!(1, 3);
    Nwarpid = "%nwarpid": U32 x 1, gate!(2, 0, sm 20);
    Ctaid = "%ctaid": U32 x 4, gate!(1, 0);
    Nctaid = "%nctaid": U32 x 4, gate!(1, 0);
    Smid = "%smid": U32 x 1, gate!(1, 3);
    Nsmid = "%nsmid": U32 x 1, gate!(2, 0, sm 20);
    Gridid = "%gridid": U64 x 1, gate!(1, 0);
    IsExplicitCluster = "%is_explicit_cluster": Pred x 1, gate!(7, 8, sm 90);
    Clusterid = "%clusterid": U32 x 4, gate!(7, 8, sm 90);
    Nclusterid = "%nclusterid": U32 x 4, gate!(7, 8, sm 90);
    ClusterCtaid = "%cluster_ctaid": U32 x 4, gate!(7, 8, sm 90);
    ClusterNctaid = "%cluster_nctaid": U32 x 4, gate!(7, 8, sm 90);
    ClusterCtarank = "%cluster_ctarank": U32 x 1, gate!(7, 8, sm 90);
    ClusterNctarank = "%cluster_nctarank": U32 x 1, gate!(7, 8, sm 90);
    LanemaskEq = "%lanemask_eq": U32 x 1, gate!(2, 0, sm 20);
    LanemaskLe = "%lanemask_le": U32 x 1, gate!(2, 0, sm 20);
    LanemaskLt = "%lanemask_lt": U32 x 1, gate!(2, 0, sm 20);
    LanemaskGe = "%lanemask_ge": U32 x 1, gate!(2, 0, sm 20);
    LanemaskGt = "%lanemask_gt": U32 x 1, gate!(2, 0, sm 20);
    Clock = "%clock": U32 x 1, gate!(1, 0);
    ClockHi = "%clock_hi": U32 x 1, gate!(5, 0, sm 20);
    Clock64 = "%clock64": U64 x 1, gate!(2, 0, sm 20);
    Pm0 = "%pm0": U32 x 1, gate!(1, 3);
    Pm1 = "%pm1": U32 x 1, gate!(1, 3);
    Pm2 = "%pm2": U32 x 1, gate!(1, 3);
    Pm3 = "%pm3": U32 x 1, gate!(1, 3);
    Pm4 = "%pm4": U32 x 1, gate!(3, 0, sm 20);
    Pm5 = "%pm5": U32 x 1, gate!(3, 0, sm 20);
    Pm6 = "%pm6": U32 x 1, gate!(3, 0, sm 20);
    Pm7 = "%pm7": U32 x 1, gate!(3, 0, sm 20);
    Pm0_64 = "%pm0_64": U64 x 1, gate!(4, 0, sm 50);
    Pm1_64 = "%pm1_64": U64 x 1, gate!(4, 0, sm 50);
    Pm2_64 = "%pm2_64": U64 x 1, gate!(4, 0, sm 50);
    Pm3_64 = "%pm3_64": U64 x 1, gate!(4, 0, sm 50);
    Pm4_64 = "%pm4_64": U64 x 1, gate!(4, 0, sm 50);
    Pm5_64 = "%pm5_64": U64 x 1, gate!(4, 0, sm 50);
    Pm6_64 = "%pm6_64": U64 x 1, gate!(4, 0, sm 50);
    Pm7_64 = "%pm7_64": U64 x 1, gate!(4, 0, sm 50);
    Envreg0 = "%envreg0": B32 x 1, gate!(1, 0);
    Envreg1 = "%envreg1": B32 x 1, gate!(1, 0);
    Envreg2 = "%envreg2": B32 x 1, gate!(1, 0);
    Envreg3 = "%envreg3": B32 x 1, gate!(1, 0);
    Envreg4 = "%envreg4": B32 x 1, gate!(1, 0);
    Envreg5 = "%envreg5": B32 x 1, gate!(1, 0);
    Envreg6 = "%envreg6": B32 x 1, gate!(1, 0);
    Envreg7 = "%envreg7": B32 x 1, gate!(1, 0);
    Envreg8 = "%envreg8": B32 x 1, gate!(1, 0);
    Envreg9 = "%envreg9": B32 x 1, gate!(1, 0);
    Envreg10 = "%envreg10": B32 x 1, gate!(1, 0);
    Envreg11 = "%envreg11": B32 x 1, gate!(1, 0);
    Envreg12 = "%envreg12": B32 x 1, gate!(1, 0);
    Envreg13 = "%envreg13": B32 x 1, gate!(1, 0);
    Envreg14 = "%envreg14": B32 x 1, gate!(1, 0);
    Envreg15 = "%envreg15": B32 x 1, gate!(1, 0);
    Envreg16 = "%envreg16": B32 x 1, gate!(1, 0);
    Envreg17 = "%envreg17": B32 x 1, gate!(1, 0);
    Envreg18 = "%envreg18": B32 x 1, gate!(1, 0);
    Envreg19 = "%envreg19": B32 x 1, gate!(1, 0);
    Envreg20 = "%envreg20": B32 x 1, gate!(1, 0);
    Envreg21 = "%envreg21": B32 x 1, gate!(1, 0);
    Envreg22 = "%envreg22": B32 x 1, gate!(1, 0);
    Envreg23 = "%envreg23": B32 x 1, gate!(1, 0);
    Envreg24 = "%envreg24": B32 x 1, gate!(1, 0);
    Envreg25 = "%envreg25": B32 x 1, gate!(1, 0);
    Envreg26 = "%envreg26": B32 x 1, gate!(1, 0);
    Envreg27 = "%envreg27": B32 x 1, gate!(1, 0);
    Envreg28 = "%envreg28": B32 x 1, gate!(1, 0);
    Envreg29 = "%envreg29": B32 x 1, gate!(1, 0);
    Envreg30 = "%envreg30": B32 x 1, gate!(1, 0);
    Envreg31 = "%envreg31": B32 x 1, gate!(1, 0);
    Globaltimer = "%globaltimer": U64 x 1, gate!(3, 1, sm 30);
    GlobaltimerLo = "%globaltimer_lo": U32 x 1, gate!(3, 1, sm 30);
    GlobaltimerHi = "%globaltimer_hi": U32 x 1, gate!(3, 1, sm 30);
    ReservedSmemOffsetBegin = "%reserved_smem_offset_begin": B32 x 1, gate!(7, 6, sm 80);
    ReservedSmemOffsetEnd = "%reserved_smem_offset_end": B32 x 1, gate!(7, 6, sm 80);
    ReservedSmemOffsetCap = "%reserved_smem_offset_cap": B32 x 1, gate!(7, 6, sm 80);
    ReservedSmemOffset0 = "%reserved_smem_offset_0": B32 x 1, gate!(7, 6, sm 80);
    ReservedSmemOffset1 = "%reserved_smem_offset_1": B32 x 1, gate!(7, 6, sm 80);
    TotalSmemSize = "%total_smem_size": U32 x 1, gate!(4, 1, sm 20);
    AggrSmemSize = "%aggr_smem_size": U32 x 1, gate!(8, 1, sm 90);
    DynamicSmemSize = "%dynamic_smem_size": U32 x 1, gate!(4, 1, sm 20);
    CurrentGraphExec = "%current_graph_exec": U64 x 1, gate!(8, 0, sm 50);
    PerCtaMemoryOffset = "%perctamemoryoffset": U64 x 1, gate!(9, 4, sm 80);
    PerCtaMemorySize = "%perctamemorysize": U32 x 1, gate!(9, 4, sm 80);
    LocalityDomainId = "%locality_domain_id": U32 x 1, gate!(9, 5, sm 100);
    LocalityDomainSupplementalSm = "%locality_domain_supplemental_sm": U32 x 1, gate!(9, 5, sm 100);
}

impl SpecialRegister {
    /// Returns whether the register is a clock, a timer or a performance counter.
    ///
    /// The moment at which such a register is read matters, so a read is never moved or removed.
    pub fn is_counter(self) -> bool {
        ["%clock", "%globaltimer", "%pm"].iter().any(|stem| self.as_str().starts_with(stem))
    }

    /// Whether `mov` may read the register with a type of this many bits.
    ///
    /// The registers that were narrower in PTX 1.x can still be read at their old widths.
    pub const fn is_readable_as(self, bits: u32) -> bool {
        match self {
            Self::Tid | Self::Ntid | Self::Ctaid | Self::Nctaid => matches!(bits, 16 | 32),
            Self::Gridid => matches!(bits, 16 | 32 | 64),
            _ => bits == self.scalar_type().bits(),
        }
    }
}

impl std::fmt::Display for SpecialRegister {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.as_str())
    }
}
