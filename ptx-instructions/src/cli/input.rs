//! One module's text, from a file of its own or from a library.
//!
//! Every command parses and checks modules through [`Input`], with the `Isa` of the command line.

use std::mem::ManuallyDrop;

use crate::check::{CheckOptions, Diagnosed};
use crate::source::binary::{Entry, ReadError, StoredModule, demangle};
use crate::{AnyInstruction, Code, Diagnostic, Document, Isa, MessageFormat, Renderer};

use crate::cli::output::{Failure, Problem, tell};

/// A module with the one instruction set of the tool.
pub type Module = crate::Module<AnyInstruction>;

/// A tree that is left to the end of the process, which frees it far sooner than `drop` would.
pub type Kept<T> = ManuallyDrop<T>;

/// The text of a module, and what messages call it.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The entry that it comes from, if it is a module inside a library or a program.
    pub entry: Option<Entry>,
}

impl Input {
    pub fn read(stored: StoredModule) -> Result<Self, ReadError> {
        Ok(Self {
            name: stored.name.clone(),
            entry: stored.entry().cloned(),
            bytes: stored.read()?,
        })
    }

    pub fn check(&self, options: &CheckOptions) -> Diagnosed<AnyInstruction> {
        let for_entry = |it: &Entry| options.clone().for_entry(it.architecture, it.is_relocatable);
        let adapted = self.entry.as_ref().map(for_entry);
        Isa::current().check(&self.bytes, adapted.as_ref().unwrap_or(options))
    }

    /// Parses the input as PTX, which need not pass the checks.
    ///
    /// The text has the syntax errors, or else the warnings of instructions that are not known.
    pub fn try_parse(&self, format: MessageFormat) -> (Option<Module>, String) {
        let Diagnosed { module, mut diagnostics, .. } = self.check(&CheckOptions::syntax_only());
        diagnostics.retain(|found| module.is_none() || found.code == Code::UnknownOpcode);
        (module, self.render(format, &diagnostics))
    }

    /// Parses the input, and tells its syntax errors and unknown instructions in `format`.
    pub fn parse_telling(&self, format: MessageFormat) -> Result<Module, Failure> {
        let (module, messages) = self.try_parse(format);
        tell(&messages);
        module.ok_or(Failure::InvalidInput)
    }

    /// Does as [`parse_telling`](Self::parse_telling), for the one module of a command.
    pub fn parse(&self) -> Result<Kept<Module>, Failure> {
        self.parse_telling(MessageFormat::Human).map(Kept::new)
    }

    /// Parses the input for edits that keep its layout, and tells what `parse_telling` does.
    pub fn document(&self, format: MessageFormat) -> Result<Document<AnyInstruction>, Failure> {
        let isa = Isa::current().for_text(&self.bytes);
        let document = isa.document(self.bytes.as_slice());
        if document.is_err() || isa.keeps_unknown() {
            self.parse_telling(format)?;
        }
        document.map_err(|_| Failure::InvalidInput)
    }

    /// Reads the input as the JSON of a module.
    pub fn parse_json(&self) -> Result<Module, Problem> {
        Isa::current().read_json(&self.bytes).map_err(|error| {
            let place = format!("{}:{}:{}", self.name, error.line(), error.column());
            Problem::invalid(&place, error.message())
        })
    }

    /// Renders diagnostics of this input for [`tell`], which removes colours that are unwanted.
    pub fn render(&self, format: MessageFormat, diagnostics: &[Diagnostic]) -> String {
        let mut diagnostics = diagnostics.to_vec();
        if format == MessageFormat::Human {
            for diagnostic in &mut diagnostics {
                diagnostic.message = with_demangled_names(&diagnostic.message);
                for name in diagnostic.source.iter_mut().filter_map(|it| it.function.as_mut()) {
                    *name = demangle(name).into_owned().into();
                }
            }
        }
        Renderer::new(format).with_color(true).render(&self.name, &self.bytes, &diagnostics)
    }
}

/// Demangles each symbol that `message` quotes. The source line under it still shows the symbol.
fn with_demangled_names(message: &str) -> String {
    let pieces = message.split('`').enumerate();
    let pieces = pieces.map(|(index, piece)| match index % 2 {
        1 => demangle(piece),
        _ => piece.into(),
    });
    Vec::from_iter(pieces).join("`")
}
