//! `ptx-tool run`

mod array;
mod tensor_map;
mod value;

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Code;
use crate::cli::input::Input;
use crate::cli::names::{self, Wanted, with_symbol};
use crate::cli::output::{Failure, Messages, Problem, TOOL, is_output_closed, tell, write_result};
use crate::cli::parallel::{progress_bar, reveal};
use crate::cli::select::Selection;
use crate::diagnostics::{LineIndex, decode, printable};
use crate::run::{Launch, Program, Progress, RunError, ThreadId, TracedStatement};
use crate::tree::Dim3;
use value::Value;

/// The most elements of a result that is printed, and not saved.
const MOST_PRINTED: usize = 64;

/// Run a kernel on the CPU, and report its faults
#[derive(clap::Args)]
#[command(after_help = "\
Arguments:
  1000, 2.5         a number, in the type of its parameter
  f32:2.5           a number of this type: u8 to u64, s8 to s64, f16, f32 or f64
  u32:1,f32:2       a struct
  f32[64,64]        an array of zeros
  f32:[1,2,3]       an array of these numbers
  x.npy             the array in a NumPy file, which is never changed
  x.npy:box=64,32   a tensor map of any such array; these may follow:
                    :swizzle=128  :steps=2,1  :fill=nan  :type=bf16
  @2                the same array as the argument at this position, counted from 0
  null              a null pointer

Arrays of zeros, and others that the kernel changed, are its results. Short ones are printed.
Long ones are saved, each in a new file that is named after its parameter.

Examples:
  ptx-tool run saxpy.ptx --grid 4 --block 256 1000 2.0 x.npy y.npy
  ptx-tool run kernels.ptx --kernel scan --block 8 --trace 0:3 'u32:[1,2,3,4,5,6,7,8]'")]
pub struct Run {
    /// The kernel, if there are several: as the PTX spells it, demangled, or a part of either
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,

    /// The blocks of the grid
    #[arg(long, value_name = "X[,Y[,Z]]", default_value = "1", value_parser = shape::<1>)]
    grid: Dim3,

    /// The threads of a block
    #[arg(long, value_name = "X[,Y[,Z]]", default_value = "1", value_parser = shape::<1>)]
    block: Dim3,

    /// The blocks of a cluster, if the kernel does not state them
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = shape::<1>)]
    cluster: Option<Dim3>,

    /// The dynamic shared memory of a block
    #[arg(long, value_name = "BYTES", default_value_t = 0)]
    shared: u32,

    /// The threads of the host, of which one gives a repeatable run [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    threads: Option<usize>,

    /// Do not look for races, missing waits and unwritten values
    #[arg(long)]
    no_sanitize: bool,

    /// Keep the sanitizer from reporting this code; may be repeated
    #[arg(long, value_name = "CODE", conflicts_with = "no_sanitize")]
    allow: Vec<Code>,

    /// Give up after this many steps, of which each is about one instruction of one warp
    #[arg(long, value_name = "STEPS")]
    max_steps: Option<u64>,

    /// Print each statement that one thread runs, with the values of its registers
    #[arg(long, value_name = "BLOCK:THREAD", value_parser = thread)]
    trace: Option<ThreadId>,

    /// Where long results are saved
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    out_dir: PathBuf,

    #[command(flatten)]
    messages: Messages,

    #[command(flatten)]
    select: Selection,

    /// The file to read, or `-` for standard input
    file: PathBuf,

    /// One for each parameter of the kernel
    #[arg(value_name = "ARGUMENT", allow_negative_numbers = true)]
    arguments: Vec<String>,
}

/// Reads up to three numbers. Those that are left out are `REST`.
pub(super) fn shape<const REST: u32>(text: &str) -> Result<Dim3, String> {
    match text.split(',').map(|it| it.trim().parse()).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[x]) => Ok(Dim3::new(x, REST, REST)),
        Ok(&[x, y]) => Ok(Dim3::new(x, y, REST)),
        Ok(&[x, y, z]) => Ok(Dim3::new(x, y, z)),
        _ => Err("expected one to three whole numbers, such as `16,16`".into()),
    }
}

fn thread(text: &str) -> Result<ThreadId, String> {
    let (block, thread) =
        text.split_once(':').ok_or("expected a block and a thread, such as `0:31` or `1,0:4,2`")?;
    Ok(ThreadId { block: shape::<0>(block)?, thread: shape::<0>(thread)? })
}

impl Run {
    pub fn run(self) -> Result<(), Failure> {
        let input = self.select.one_with(&self.file, Wanted::Kernel, self.kernel.as_deref())?;
        let module = input.parse_telling(self.messages.format())?;
        let kernels = Vec::from_iter(Wanted::Kernel.names(&module));
        let kernel = match (&self.kernel, &kernels[..]) {
            (Some(query), _) => {
                names::pick(&input, Wanted::Kernel, query, kernels.iter().copied())?
            }
            (None, [only]) => only,
            (None, []) => return Err(Problem::invalid(&input.name, "it has no kernel").tell()),
            (None, _) => {
                let choices = kernels.iter().map(|name| with_symbol(name));
                return Err(Problem::usage(
                    &input.name,
                    "choose one of its kernels with `--kernel`:",
                )
                .listing(choices)
                .tell());
            }
        };
        let parse = |word: &String| {
            Value::parse(word).map_err(|problem| Problem::usage(&printable(word), &problem).tell())
        };
        let mut values = self.arguments.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        if !self.out_dir.is_dir() {
            return Err(
                Problem::usage(&self.out_dir.display().to_string(), "it is no folder").tell()
            );
        }
        let program = Program::for_gpu(&module, self.select.arch)
            .map_err(|error| self.refuse(&input, &error))?;
        self.launch(&input, &program, kernel, &mut values)?;
        let names = program.parameter_names(kernel).map_err(|error| self.refuse(&input, &error))?;
        for (name, array) in
            names.into_iter().zip(&values).filter_map(|(name, value)| Some((name, value.result()?)))
        {
            let line = match array.spelled(MOST_PRINTED) {
                Some(elements) => format!("{name} = [{elements}]"),
                None => {
                    // A mangled name may be too long for a file, and its end tells the parameters apart.
                    let saved = array.save(&self.out_dir, &name[name.len().saturating_sub(100)..]);
                    let path = saved.map_err(|error| {
                        Problem::usage(TOOL, &format!("cannot save `{name}`: {error}")).tell()
                    })?;
                    format!("{name} is in {}", path.display())
                }
            };
            write_result(|out| writeln!(out, "{line}"))?;
        }
        Ok(())
    }

    fn launch(
        &self,
        input: &Input,
        program: &Program<'_>,
        kernel: &str,
        values: &mut [Value],
    ) -> Result<(), Failure> {
        let (bar, text, has_traced) =
            (progress_bar(), decode(&input.bytes), AtomicBool::new(false));
        let watch = |progress: Progress| {
            bar.set_length(progress.blocks);
            bar.set_position(progress.finished_blocks);
            if self.trace.is_none() {
                reveal(&bar);
            }
            !is_output_closed()
        };
        let lines = self.trace.map(|_| LineIndex::new(&text));
        let show = |statement: &TracedStatement<'_>| {
            let line =
                lines.as_ref().map_or(0, |lines| lines.line_and_column(statement.span.start()).0);
            let spelled =
                String::from_utf8_lossy(text.get(statement.span.range()).unwrap_or_default());
            let spelled = Vec::from_iter(spelled.split_whitespace()).join(" ");
            let values = statement
                .registers
                .iter()
                .map(|it| format!(" {}={}", it.name, array::show(it.type_.into(), it.bits)));
            has_traced.store(true, Ordering::Relaxed);
            _ = write_result(|out| {
                writeln!(
                    out,
                    "{}",
                    format!("{line:>5}: {spelled:<48}{}", String::from_iter(values)).trim_end()
                )
            });
        };
        let mut launch = Launch::new(self.grid, self.block)
            .with_cluster(self.cluster)
            .with_shared(self.shared)
            .with_threads(self.threads)
            .with_sanitizer(!self.no_sanitize)
            .with_max_steps(self.max_steps)
            .with_progress(&watch);
        launch = self.allow.iter().fold(launch, |launch, &code| launch.allowing(code));
        launch =
            self.trace.into_iter().fold(launch, |launch, thread| launch.with_trace(thread, &show));
        let ran = program.run(kernel, &launch, values.iter_mut().filter_map(Value::argument));
        bar.finish_and_clear();
        write_result(|out| {
            out.write_all(ran.as_ref().map_or_else(|it| &it.output, |it| &it.output).as_bytes())
        })?;
        let report = ran.map_err(|error| self.refuse(input, &error))?;
        tell(&input.render(self.messages.format(), &report.diagnostics));
        match self.trace.filter(|_| !has_traced.into_inner()) {
            Some(thread) => {
                Err(Problem::usage(TOOL, &format!("`--trace` names {thread}, which ran nothing"))
                    .tell())
            }
            None => Ok(()),
        }
    }

    fn refuse(&self, input: &Input, error: &RunError) -> Failure {
        match error.diagnostic.span.is_empty() {
            true => _ = Problem::invalid(&input.name, &error.to_string()).tell(),
            false => {
                tell(&input.render(self.messages.format(), std::slice::from_ref(&error.diagnostic)))
            }
        }
        if matches!(error.code(), Code::InvalidArgument | Code::InvalidLaunch) {
            Failure::UsageOrIo
        } else {
            Failure::InvalidInput
        }
    }
}
