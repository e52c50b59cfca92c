//! Enums whose variants are fixed words of the language.

/// Declares an enum of words, with its spellings, parser and printer.
macro_rules! keyword_enum {
    (
        $(#[$meta:meta])*
        pub enum $name:ident ($what:literal) { $($variant:ident = $spelling:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $spelling, "`")] $variant,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The value as PTX spells it.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)+
                }
            }

            /// The value that PTX spells so.
            pub fn from_spelling(spelling: &str) -> Option<Self> {
                match spelling {
                    $($spelling => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl $crate::lex::traits::PtxParser for $name {
            fn parse(stream: &mut $crate::lex::stream::PtxTokenStream<'_>) -> Result<Self, $crate::base::error::PtxParseError> {
                let word = stream.peek_word();
                let Some(value) = Self::from_spelling(word) else {
                    return Err(stream.unexpected_word($what, &[$($spelling),+]));
                };
                stream.advance(word.len());
                Ok(value)
            }
        }

        impl $crate::lex::traits::Print for $name {
            fn print(&self, out: &mut $crate::lex::buffer::Buffer) {
                out.push_str(self.as_str());
            }
        }

        syntax_node!($name);
    };
}
