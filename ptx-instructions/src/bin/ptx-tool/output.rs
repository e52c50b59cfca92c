//! Writing results and messages, and how a command can fail.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};
use std::process::ExitCode;

use ptx_instructions::{MessageFormat, Renderer};

/// Why a command failed. The user has been told by the time one exists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    InvalidInput = 1,
    UsageOrIo = 2,
}

impl Failure {
    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(self as u8)
    }
}

/// A renderer that suits standard error.
pub fn renderer(format: MessageFormat) -> Renderer {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Renderer::new(format).with_color(!is_refused && io::stderr().is_terminal())
}

/// Writes to standard error. If that fails there is nobody to tell, and the exit status remains.
pub fn tell(messages: &str) {
    let _ = io::stderr().write_all(messages.as_bytes());
}

/// The line for a failure that has no place in a file.
pub fn error_line(message: &str) -> String {
    located_error_line("ptx-tool", message)
}

/// `PLACE: error: MESSAGE`, with nothing in it that a terminal would obey.
pub fn located_error_line(place: &str, message: &str) -> String {
    let mut line = String::new();
    for character in format!("{place}: error: {message}").chars() {
        match character {
            '\\' | '\'' | '"' => line.push(character),
            _ => line.extend(character.escape_debug()),
        }
    }
    line + "\n"
}

/// Writes a command's result to standard output. A reader that has had enough is no failure.
pub fn write_result(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            tell(&error_line(&format!("cannot write the output: {error}")));
            Err(Failure::UsageOrIo)
        }
        _ => Ok(()),
    }
}
