//! The impls that are alike for all the types that the macros declare.
//!
//! Each function here is compiled some thousand times for the built-in families, so each is one
//! call. All are `#[inline]` or generic, so that only those in use become machine code. Their
//! names come from `macro_support::prelude`.

/// Implements `Display` and `FromStr` for each form, family or set, and stores it as its parts.
#[doc(hidden)]
#[macro_export]
macro_rules! __instruction_text {
    ($($set:ident)*) => {
        $(impl __Display for $set {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted {
                __display(self, formatter)
            }
        }

        impl __FromStr for $set {
            type Err = __PtxParseError;

            #[inline]
            fn from_str(text: &str) -> __Result<Self, __PtxParseError> {
                __parse_whole(text)
            }
        })*

        __store_as_parts!($($set)*);
    };
}

/// Implements `Debug`, equality and hashing for each form or family, in less build time than derives.
#[doc(hidden)]
#[macro_export]
macro_rules! __instruction_values {
    ($($set:ident)*) => {$(
        impl __Debug for $set {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted {
                __debug(self, formatter)
            }
        }

        impl __PartialEq for $set {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                __equal(self, other)
            }
        }

        impl __Eq for $set {}

        impl __Hash for $set {
            fn hash<__H: __Hasher>(&self, state: &mut __H) {
                __hash(self, state)
            }
        }
    )*};
}

/// Implements all that the enum of a variable has, from its variants and their spellings.
#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    ($name:ident $(into $common:ident)?, $variant_names:literal, $($variant:ident $spelling:literal)*) => {
        impl $name {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The value as PTX spells it.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                [$($spelling),*][self as usize]
            }

            /// The value that PTX spells so.
            #[inline]
            pub fn from_spelling(spelling: &str) -> __Option<Self> {
                __choice_spelled(spelling, Self::ALL, Self::as_str)
            }
        }

        $(impl __Choice for $name {
            type Common = __common::$common;

            #[inline]
            fn spelling(self) -> &'static str {
                Self::as_str(self)
            }
        })?

        impl __Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl __Copy for $name {}

        impl __Eq for $name {}

        impl __Hash for $name {
            fn hash<__H: __Hasher>(&self, state: &mut __H) {
                __H::write_u8(state, *self as u8)
            }
        }

        impl __Debug for $name {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted {
                __write_nth($variant_names, *self as usize, formatter)
            }
        }

        impl __Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted {
                __Formatter::pad(formatter, Self::as_str(*self))
            }
        }

        impl __FromStr for $name {
            type Err = __PtxParseError;

            #[inline]
            fn from_str(text: &str) -> __Result<Self, __PtxParseError> {
                __parse_choice(text, Self::ALL, Self::as_str)
            }
        }

        __store_as_text!($name);
    };
}
