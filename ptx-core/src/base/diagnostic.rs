//! Mistakes and warnings as data.

use std::fmt;

use super::fix::Fix;
use super::source_line::SourceLine;
use super::span::Span;

/// Whether a diagnostic makes the module invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The module is invalid.
    Error,
    /// The module is usable, but something deserves a look.
    Warning,
}

/// Declares [`Code`]. A code with `: lint` after its spelling needs a section in `docs/lints.md`.
macro_rules! codes {
    (@is_lint) => { false };
    (@is_lint lint) => { true };
    ($($(#[doc = $doc:literal])+ $variant:ident = $spelling:literal $(: $lint:ident)?,)+) => {
        /// The kind of a mistake. Codes and their spellings are stable; messages are not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl Code {
            /// Every code that this release has.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Whether a lint reports it: a warning about code that compiles, and is probably wrong.
            pub const fn is_lint(self) -> bool {
                match self {
                    $(Self::$variant => codes!(@is_lint $($lint)?),)+
                }
            }

            /// One sentence that says what the code stands for.
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($doc),+).trim_ascii(),)+
                }
            }

            /// The code as messages show it, such as `unknown-modifier`.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)+
                }
            }
        }
    };
}

codes! {
    /// A token that the grammar does not allow there.
    Syntax = "syntax",
    /// Bytes that are not PTX text.
    Encoding = "encoding",
    /// Input past one of the documented limits.
    Limit = "limit",
    /// A malformed number, or an expression with no value.
    InvalidConstant = "invalid-constant",
    /// Text that is not one identifier.
    InvalidName = "invalid-name",
    /// A mistake in a Syntax block that is loaded at run time.
    SyntaxBlock = "syntax-block",

    /// An opcode that no family has.
    UnknownOpcode = "unknown-opcode",
    /// A modifier that the opcode does not have.
    UnknownModifier = "unknown-modifier",
    /// A modifier that the instruction needs is absent.
    MissingModifier = "missing-modifier",
    /// Modifiers or operands that do not go together.
    InvalidCombination = "invalid-combination",
    /// Too few or too many operands.
    OperandCount = "operand-count",
    /// An operand of the wrong kind, such as a constant where a register must be.
    OperandKind = "operand-kind",
    /// An operand of the wrong type or vector length.
    OperandType = "operand-type",
    /// A constant operand outside its range.
    OperandRange = "operand-range",

    /// A name with no declaration in scope.
    UndeclaredName = "undeclared-name",
    /// A name declared twice in one scope.
    DuplicateName = "duplicate-name",
    /// A variable in a state space that does not fit its use.
    WrongStateSpace = "wrong-state-space",
    /// A declaration that cannot be as it is, or stand where it does.
    InvalidDeclaration = "invalid-declaration",
    /// A declaration or alias that disagrees with an earlier one.
    ConflictingDeclaration = "conflicting-declaration",
    /// An initial value that does not fit its variable.
    InvalidInitializer = "invalid-initializer",
    /// A directive with a wrong value, in a wrong place, or without one that it needs.
    InvalidDirective = "invalid-directive",
    /// A call that disagrees with the signature of what it calls.
    CallMismatch = "call-mismatch",

    /// A `.version` that does not exist, or is newer than this library.
    UnknownVersion = "unknown-version",
    /// A `.target` that does not exist, or is newer than this library.
    UnknownTarget = "unknown-target",
    /// A feature that needs a newer `.version`.
    NeedsVersion = "needs-version",
    /// A feature that needs another `.target`.
    NeedsTarget = "needs-target",
    /// A feature that the module's version or target no longer has.
    RemovedFeature = "removed-feature",

    /// A `.version` that is newer than the chosen release of CUDA reads.
    VersionTooNew = "version-too-new",
    /// A `.target` that the chosen GPU cannot run.
    WrongGpu = "wrong-gpu",
    /// More shared memory, constants or textures than the chosen GPU allows.
    ResourceLimit = "resource-limit",
    /// A function, variable or label that is needed, and that nothing defines.
    UndefinedSymbol = "undefined-symbol",
    /// An address of 32 bits, where the GPU needs 64.
    NarrowAddress = "narrow-address",
    /// Valid PTX for which `ptxas` generates no code.
    Unsupported = "unsupported",

    /// A name that linking has changed.
    Renamed = "renamed",
    /// Debug data or an initial value that the linked module lacks.
    Dropped = "dropped",

    /// A register that is read before any write, on every path.
    UnwrittenRegister = "unwritten-register": lint,
    /// Code that no path leads to.
    UnreachableCode = "unreachable-code": lint,
    /// An aligned barrier or a collective that only some of its threads can reach.
    DivergentCollective = "divergent-collective": lint,
    /// A register that is read or written while asynchronous work may still be using it.
    RegisterInFlight = "register-in-flight": lint,
    /// A wait for groups that comes before the work is committed.
    EmptyWait = "empty-wait": lint,
    /// Asynchronous work that no path waits for.
    UnawaitedWork = "unawaited-work": lint,
    /// An access that needs more alignment than its variable is declared with.
    UnderAligned = "under-aligned": lint,
    /// An address that is used in a state space that it is not of, or converted twice.
    WrongAddressSpace = "wrong-address-space": lint,
    /// A comment that means to allow a lint, and names none.
    UnknownLint = "unknown-lint": lint,

    /// A launch that a GPU would refuse, or of a kernel that does not exist.
    InvalidLaunch = "invalid-launch",
    /// An argument of a launch that does not fit its parameter.
    InvalidArgument = "invalid-argument",
    /// A tensor map that the driver would refuse, or that does not suit the instruction that uses it.
    InvalidTensorMap = "invalid-tensor-map",
    /// An access outside its variable or allocation, or a branch or call that leads nowhere.
    OutOfBounds = "out-of-bounds": lint,
    /// An access whose address is not aligned as it must be.
    Misaligned = "misaligned": lint,
    /// An access to freed memory, or a second `free` of it.
    UseAfterFree = "use-after-free",
    /// A store to constants, to a kernel's parameters or to a read-only array.
    ReadOnly = "read-only",
    /// A `trap` that a thread reached.
    Trap = "trap",
    /// An `assert` that failed in a kernel.
    AssertionFailed = "assertion-failed",
    /// A thread's stack that grew past its limit.
    StackOverflow = "stack-overflow",
    /// Threads that all wait for something that none of them will do.
    Deadlock = "deadlock",
    /// A barrier or a collective that its threads use in a way that the manual leaves undefined.
    InvalidBarrier = "invalid-barrier",
    /// A value that nothing wrote, in an address, a branch or a store to global memory.
    UnwrittenValue = "unwritten-value",
    /// Two accesses to the same bytes, one of them a write, that nothing puts in order.
    DataRace = "data-race",
    /// A use of memory or of a register that asynchronous work may still be using.
    MissingWait = "missing-wait",
    /// A write to shared memory that the asynchronous proxy reads with no fence between.
    MissingProxyFence = "missing-proxy-fence": lint,
    /// Asynchronous work on registers that lacks the `wgmma.fence` before it.
    MissingRegisterFence = "missing-register-fence": lint,
    /// A read with `.nc` of memory that the kernel writes.
    NoncoherentRead = "noncoherent-read",
    /// A block that exits while a copy or another block may still use its shared memory.
    EarlyExit = "early-exit": lint,
    /// A block that exits without freeing its tensor memory.
    TensorMemoryLeak = "tensor-memory-leak",
    /// Two lanes' accesses that only a collective puts in order, which the manual does not promise.
    ImplicitWarpSync = "implicit-warp-sync",
    /// A fence to the asynchronous proxy that the manual asks for, but working code often omits.
    OmittedProxyFence = "omitted-proxy-fence",
    /// A register that is written between a `wgmma.fence` and the work that uses it.
    OmittedRegisterFence = "omitted-register-fence",
    /// A release at a cluster barrier that the manual asks for, but working code omits.
    OmittedRelease = "omitted-release",
    /// A `tcgen05.fence` that the manual asks for, but working code often omits.
    OmittedTensorFence = "omitted-tensor-fence",
    /// An arrival at an `mbarrier` though no wait has seen its previous phase end.
    UnobservedPhase = "unobserved-phase",
    /// A run that its caller stopped.
    Interrupted = "interrupted",

    /// In inline assembly, a `%0` or `{}` that stands for no operand, or that the compiler refuses.
    InvalidPlaceholder = "invalid-placeholder",
    /// In inline assembly, a constraint or clobber that does not exist or does not fit its operand.
    InvalidConstraint = "invalid-constraint",
    /// In inline assembly, an input that an instruction writes.
    InputWritten = "input-written": lint,
    /// In inline assembly, an output that an instruction reads before any has written it.
    OutputRead = "output-read": lint,
    /// In inline assembly, an output that some path leaves unwritten.
    UnwrittenOutput = "unwritten-output": lint,
    /// In inline assembly, a register that the statement declares, and uses on a path that has not written it.
    UnwrittenTemporary = "unwritten-temporary": lint,
    /// In inline assembly, a label or a variable outside braces, in a statement that may be copied.
    UnscopedName = "unscoped-name": lint,
    /// In inline assembly, a carry flag that passes between statements which may be dropped or moved.
    SplitCarry = "split-carry": lint,
    /// In inline assembly, a load or a read of a clock that the compiler may move or reuse.
    MissingVolatile = "missing-volatile": lint,
    /// In inline assembly, a store without the clobber `memory`.
    MissingClobber = "missing-clobber": lint,
    /// In Rust's inline assembly, an access to memory that `nomem` or `readonly` rules out.
    WrongMemoryOption = "wrong-memory-option": lint,
}

impl std::str::FromStr for Code {
    type Err = UnknownCode;

    fn from_str(spelling: &str) -> Result<Self, UnknownCode> {
        let found = Self::ALL.iter().find(|code| code.as_str() == spelling);
        found.copied().ok_or_else(|| UnknownCode(spelling.into()))
    }
}

/// Text that is not the spelling of a [`Code`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCode(String);

impl fmt::Display for UnknownCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "no diagnostic has the code {}", super::suggest::quoted(&self.0))?;
        let meant = super::suggest::nearest(&self.0, Code::ALL.iter().map(|code| code.as_str()));
        meant.map_or(Ok(()), |meant| write!(formatter, "; did you mean `{meant}`?"))
    }
}

impl std::error::Error for UnknownCode {}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// A second place that explains a diagnostic, such as a declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The place.
    pub span: Span,
    /// What stands there.
    pub message: String,
}

/// One mistake or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the module is invalid.
    pub severity: Severity,
    /// The kind of mistake.
    pub code: Code,
    /// What is wrong, in one line.
    pub message: String,
    /// The offending text.
    pub span: Span,
    /// Other places that matter.
    pub notes: Vec<Note>,
    /// What to change.
    pub help: Option<String>,
    /// Changes to the text, of which any one removes this diagnostic. The likeliest is first.
    pub fixes: Vec<Fix>,
    /// The source line that `.loc` gives for the place, and then each call that it was inlined through.
    pub source: Vec<SourceLine<'static>>,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            span,
            notes: Vec::new(),
            help: None,
            fixes: Vec::new(),
            source: Vec::new(),
        }
    }

    pub(crate) fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Points at a second place, unless that is in no text.
    pub(crate) fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        if !span.is_empty() {
            self.notes.push(Note { span, message: message.into() });
        }
        self
    }

    /// Whether the module is invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.severity, self.message)
    }
}
