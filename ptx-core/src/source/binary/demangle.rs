//! The C++ and Rust names behind symbols.

use std::borrow::Cow;
use std::fmt::{self, Write};

use cpp_demangle::{DemangleOptions, ParseOptions, Symbol};

/// A short symbol can refer back to its own parts so often that it expands to gigabytes.
const MAX_DEMANGLED_BYTES: usize = 1 << 16;

/// Deep enough for the templates of CUB and Thrust, which the demangler's default is not.
const MAX_DEPTH: u32 = 192;

/// Returns the C++ or Rust name that `symbol` encodes, or else `symbol` itself.
///
/// ```
/// use ptx_core::source::binary::demangle;
///
/// assert_eq!(demangle("_ZN4blas4gemmIfEEvPT_"), "void blas::gemm<float>(float*)");
/// assert_eq!(demangle("_ZN7kernels5saxpy17h0123456789abcdefE"), "kernels::saxpy");
/// assert_eq!(demangle("saxpy"), "saxpy");
/// ```
pub fn demangle(symbol: &str) -> Cow<'_, str> {
    demangle_with(symbol, DemangleOptions::new())
}

/// Demangles `symbol` as [`demangle`] does, but leaves out its parameters and return type.
///
/// ```
/// use ptx_core::source::binary::demangle_path;
///
/// assert_eq!(demangle_path("_ZN4blas4gemmIfEEvPT_"), "blas::gemm<float>");
/// ```
pub fn demangle_path(symbol: &str) -> Cow<'_, str> {
    demangle_with(symbol, DemangleOptions::new().no_params().no_return_type())
}

fn demangle_with(symbol: &str, options: DemangleOptions) -> Cow<'_, str> {
    // Rust comes first: its older scheme is valid C++ too, with a hash as the last name.
    rust_name(symbol).or_else(|| cpp_name(symbol, options)).map_or(symbol.into(), Cow::Owned)
}

fn rust_name(symbol: &str) -> Option<String> {
    // The demangler would also take a name that only lacks the underscore, such as `RNG`.
    let demangled =
        rustc_demangle::try_demangle(symbol).ok().filter(|_| symbol.starts_with('_'))?;
    let mut name = Bounded::default();
    write!(name, "{demangled:#}").ok()?;
    Some(name.0)
}

fn cpp_name(symbol: &str, options: DemangleOptions) -> Option<String> {
    // The demangler would also take a bare type, and so turn a kernel `f` into `float`.
    if !symbol.starts_with("_Z") {
        return None;
    }
    let parsed =
        Symbol::new_with_options(symbol, &ParseOptions::default().recursion_limit(MAX_DEPTH));
    let mut name = Bounded::default();
    parsed.ok()?.structured_demangle(&mut name, &options.recursion_limit(MAX_DEPTH)).ok()?;
    Some(name.0)
}

/// A string that refuses to grow past [`MAX_DEMANGLED_BYTES`].
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_DEMANGLED_BYTES {
            return Err(fmt::Error);
        }
        self.0.push_str(text);
        Ok(())
    }
}
