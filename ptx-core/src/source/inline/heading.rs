//! Reading the keywords and attributes before a `{`, which say what kind of block it opens.

use super::token::{Token, looks_like_macro, text_at};

/// What the words since the last `;`, `{` or `}` say of the next block.
#[derive(Clone, Copy, Default)]
pub(super) struct Heading {
    pub(super) start: usize,
    /// It has a parameter list, and no `struct` or the like after that.
    pub(super) is_function: bool,
    pub(super) is_conditional: bool,
    pub(super) has_device: bool,
    pub(super) has_host: bool,
    pub(super) has_macro: bool,
    /// The first word that parentheses follow, attributes aside.
    pub(super) name: Option<usize>,
    pub(super) is_never_inlined: bool,
    pub(super) may_repeat: bool,
}

impl Heading {
    /// Takes in the C++ word at `index`.
    pub(super) fn read_cpp(&mut self, tokens: &[Token<'_>], index: usize, is_in_parentheses: bool) {
        let word = tokens[index].text;
        let follows = |word: &[u8]| text_at(tokens, index.wrapping_sub(1)) == word;
        match word {
            b"template" => self.is_conditional |= text_at(tokens, index + 1) == b"<",
            b"constexpr" | b"target" => self.is_conditional |= follows(b"if"),
            b"struct" | b"class" | b"union" | b"enum" | b"namespace" => {
                self.is_function &= is_in_parentheses;
            }
            b"__device__" => self.has_device = true,
            b"__global__" => (self.has_device, self.is_never_inlined) = (true, true),
            b"__noinline__" | b"noinline" => (self.has_macro, self.is_never_inlined) = (true, true),
            b"__host__" => self.has_host = true,
            _ if looks_like_macro(word) => {
                let has = |part: &[u8]| word.windows(part.len()).any(|window| window == part);
                self.has_macro = true;
                self.has_device |= word.ends_with(b"_DEVICE");
                self.has_host |= has(b"HOST");
                self.is_never_inlined |= has(b"NOINLINE") || word.ends_with(b"_GLOBAL");
                self.is_conditional |=
                    has(b"TEMPLATE") || has(b"CUDA_ARCH") || has(b"CONSTEXPR") && follows(b"if");
            }
            _ => {}
        }
    }

    /// Takes in the Rust word at `index`.
    pub(super) fn read_rust(&mut self, tokens: &[Token<'_>], index: usize) {
        match text_at(tokens, index) {
            b"fn" => {
                (self.is_function, self.has_macro) = (true, true);
                self.is_conditional |= text_at(tokens, index + 2) == b"<";
                self.name = self.name.or((index + 1 < tokens.len()).then_some(index + 1));
            }
            b"impl" => self.is_conditional |= text_at(tokens, index + 1) == b"<",
            b"macro_rules" => (self.is_function, self.is_conditional) = (true, true),
            b"cfg" | b"cfg_attr" => self.is_conditional |= !selects_only_a_platform(tokens, index),
            b"for" | b"while" | b"loop" => self.may_repeat = true,
            // As in `#[kernel]` and `#[inline(never)]`.
            b"kernel" | b"never" => self.is_never_inlined |= !self.is_function,
            b"extern" => {
                self.is_never_inlined |= text_at(tokens, index + 1).ends_with(b"-kernel\"")
            }
            b"target_feature" => self.is_conditional = true,
            _ => {}
        }
    }
}

/// Whether the `cfg` at `index` is like `cfg(target_os = "cuda")`, which holds for every GPU.
fn selects_only_a_platform(tokens: &[Token<'_>], index: usize) -> bool {
    matches!(text_at(tokens, index + 2), b"target_os" | b"target_arch")
        && text_at(tokens, index + 5) == b")"
}
