//! The operations on integers, predicates and addresses that a `computes` entry can name.

use super::declare::named_enum;

named_enum! {
    /// An operation whose result analyses can reason about.
    ///
    /// Each input is read as a whole number, which is signed if its operand's type is. The
    /// operation is exact, and its result is then cut to the width of the result's type. So `Copy`
    /// also converts between integer types, and `Multiply` gives a wide product for a wide result.
    #[non_exhaustive]
    pub enum Primitive {
        /// `a`
        Copy = "copy",
        /// `-a`
        Negate = "negate",
        /// `a + b`
        Add = "add",
        /// `a - b`
        Subtract = "subtract",
        /// `a * b`
        Multiply = "multiply",
        /// `a * b + c`
        MultiplyAdd = "multiply_add",
        /// `a / b`, rounded toward zero.
        Divide = "divide",
        /// `a % b`, with the sign of `a`.
        Remainder = "remainder",
        /// The lesser of `a` and `b`.
        Min = "min",
        /// The greater of `a` and `b`.
        Max = "max",
        /// `a * 2^b`
        ShiftLeft = "shift_left",
        /// `a / 2^b`, rounded down.
        ShiftRight = "shift_right",
        /// The bits of `a`, inverted.
        Not = "not",
        /// `a & b`
        And = "and",
        /// `a | b`
        Or = "or",
        /// `a ^ b`
        Xor = "xor",
        /// The `c` bits of `a` from bit `b` up, with their sign extended if `a` is signed. Only the
        /// low eight bits of `b` and `c` count.
        Extract = "extract",
        /// `a` if the predicate `c` holds, and else `b`.
        Select = "select",
        /// `a` compared with `b` by the instruction's comparison. A second result, after `|`, is the negation.
        Compare = "compare",
        /// The generic address of `a`, which is an address in the instruction's state space.
        ToGeneric = "to_generic",
        /// The address in the instruction's state space of `a`, which is a generic address.
        FromGeneric = "from_generic",
        /// Whether the generic address `a` lies in the instruction's state space.
        InSpace = "in_space",
        /// The shared address `a`, mapped to the CTA of rank `b` in the cluster, as by `mapa`. Both
        /// addresses are generic unless the instruction has a state space.
        Peer = "peer",
        /// The value that `a` has in some lane of the warp.
        Shuffle = "shuffle",
        /// The value that `a` has in lane `b`, if `c` is 31. With any other `c` it is a `Shuffle`.
        Broadcast = "broadcast",
        /// The number of one lane in the mask `a`. A result after `|` holds in that lane alone.
        Elect = "elect",
        /// A reduction of `a` over the threads that take part, which all get the same result.
        Reduce = "reduce",
    }
}

impl Primitive {
    /// The most inputs that a primitive has.
    pub const MOST_INPUTS: usize = 3;

    /// Returns the number of inputs.
    pub const fn inputs(self) -> usize {
        match self {
            Self::Copy | Self::Negate | Self::Not | Self::Shuffle | Self::Elect => 1,
            Self::ToGeneric | Self::FromGeneric | Self::InSpace | Self::Reduce => 1,
            Self::MultiplyAdd | Self::Extract | Self::Select | Self::Broadcast => 3,
            _ => 2,
        }
    }
}
