//! The modifiers of arithmetic: rounding, comparison and saturation.

use super::declare::modifier_enum;

modifier_enum! {
    /// How a result that its type cannot hold exactly is rounded.
    pub enum Rounding {
        /// To the nearest value, and to the even one on a tie.
        NearestEven = ".rn",
        /// To the nearest value, and away from zero on a tie.
        NearestAway = ".rna",
        /// Toward zero.
        TowardZero = ".rz",
        /// Toward minus infinity.
        Down = ".rm",
        /// Toward plus infinity.
        Up = ".rp",
        /// Up or down, as the random bits of an operand decide.
        Stochastic = ".rs",
        /// To the nearest integer, and to the even one on a tie.
        IntegerNearestEven = ".rni",
        /// To an integer, toward zero.
        IntegerTowardZero = ".rzi",
        /// To an integer, toward minus infinity.
        IntegerDown = ".rmi",
        /// To an integer, toward plus infinity.
        IntegerUp = ".rpi",
    }
}

modifier_enum! {
    /// The relation that a comparison tests.
    ///
    /// The first six are false if either value is a NaN. Those that end in `u` are then true.
    pub enum Comparison {
        /// Equal.
        Eq = ".eq",
        /// Not equal.
        Ne = ".ne",
        /// Less.
        Lt = ".lt",
        /// Less or equal.
        Le = ".le",
        /// Greater.
        Gt = ".gt",
        /// Greater or equal.
        Ge = ".ge",
        /// Less, of unsigned integers.
        Lo = ".lo",
        /// Less or equal, of unsigned integers.
        Ls = ".ls",
        /// Greater, of unsigned integers.
        Hi = ".hi",
        /// Greater or equal, of unsigned integers.
        Hs = ".hs",
        /// Equal or unordered.
        Equ = ".equ",
        /// Not equal or unordered.
        Neu = ".neu",
        /// Less or unordered.
        Ltu = ".ltu",
        /// Less, equal or unordered.
        Leu = ".leu",
        /// Greater or unordered.
        Gtu = ".gtu",
        /// Greater, equal or unordered.
        Geu = ".geu",
        /// Neither value is a NaN.
        Num = ".num",
        /// Either value is a NaN.
        Nan = ".nan",
    }
}

impl Comparison {
    /// Returns whether the modifier is no comparison in some instructions, as `.lo` is in `mul.lo`.
    pub const fn is_ambiguous(self) -> bool {
        matches!(self, Self::Lo | Self::Hi)
    }
}

modifier_enum! {
    /// The range to which a result is clamped.
    pub enum Saturation {
        /// The range of an integer type, or 0.0 to 1.0 for a floating-point one.
        Range = ".sat",
        /// The finite values of the type.
        Finite = ".satfinite",
    }
}
