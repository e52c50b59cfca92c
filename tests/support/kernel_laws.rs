//! What holds when any kernel is run. The fuzz targets include this file, so it stands alone.

use fastrand::Rng;
use ptx_instructions::analysis::FunctionInfo;
use ptx_instructions::run::{Argument, Launch, Program, Report, RunError};
use ptx_instructions::tree::Dim3;
use ptx_instructions::{Code, ScalarType, parse_ptx};

const MOST_STEPS: u64 = 2000;
const ARRAY_WORDS: u32 = 1024;
const ODD_NUMBERS: &str = "0 1 2 3 4 8 16 31 32 33 64 255 256 1024 65536 2147483647 4294967295";

/// Launches a kernel with an array for each pointer and 16 for each number, and returns the arrays too.
fn launch(
    program: &Program<'_>,
    kernel: &FunctionInfo,
    sanitizes: bool,
) -> (Result<Report, RunError>, Vec<Vec<u32>>) {
    let mut arrays = vec![Vec::from_iter(0..ARRAY_WORDS); kernel.parameters.len()];
    let arguments = kernel.parameters.iter().zip(&mut arrays).map(|(parameter, array)| {
        if parameter.size == 8 && parameter.type_ != ScalarType::F64 {
            return array.as_mut_slice().into();
        }
        Argument::Bytes((0..parameter.size.min(1024)).map(|at| 16 * u8::from(at == 0)).collect())
    });
    let grid = kernel.launch.cluster_shape.unwrap_or(Dim3::from(2));
    let block = kernel.launch.required_threads.unwrap_or(Dim3::from(128));
    let launch = Launch::new(grid, block).with_shared(32 << 10).with_threads(1);
    let launch = launch.with_max_steps(MOST_STEPS).with_sanitizer(sanitizes);
    (program.run(kernel.name.as_str(), &launch.allowing(Code::UnwrittenValue), arguments), arrays)
}

/// Runs the first kernels of a module, and returns how each ended.
pub fn hold_for_kernels(text: &[u8]) -> Vec<Result<(), Code>> {
    let Ok(module) = parse_ptx(text) else { return Vec::new() };
    let (Ok(program), Ok(info)) = (Program::new(&module), module.info()) else { return Vec::new() };
    let hold = |kernel: &FunctionInfo| {
        let (watched, unwatched) =
            (launch(&program, kernel, true), launch(&program, kernel, false));
        match watched.0 {
            Ok(report) => {
                let plain = unwatched.0.expect("the kernel fails only without the sanitizer");
                assert!(watched.1 == unwatched.1, "the sanitizer changes a result");
                assert_eq!((report.output, report.steps), (plain.output, plain.steps));
                Ok(())
            }
            Err(error) => {
                let span = error.diagnostic.span;
                assert!(text.get(span.range()).is_some(), "{error} is outside the text");
                Err(error.code())
            }
        }
    };
    info.kernels.iter().take(2).map(hold).collect()
}

/// Changes a statement, a number or a register, which mostly leaves a module valid.
pub fn mutate_kernel(text: &str, rng: &mut Rng) -> String {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || "_$%.:".contains(letter);
    let changes_statement = rng.bool();
    let mut pieces = Vec::new();
    for piece in text.split_inclusive(|it| if changes_statement { it == ';' } else { !is_word(it) })
    {
        let word =
            if changes_statement { piece } else { piece.trim_end_matches(|it| !is_word(it)) };
        pieces.extend([word, &piece[word.len()..]]);
    }
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let may_change = |piece: &str| match changes_statement {
        true => piece.trim_start().starts_with(|it: char| it == '@' || it.is_ascii_lowercase()),
        false => piece.starts_with('%') || is_number(piece),
    };
    let places = Vec::from_iter((0..pieces.len()).filter(|&at| may_change(pieces[at])));
    let Some((&at, &other)) = rng.choice(&places).zip(rng.choice(&places)) else {
        return text.to_owned();
    };
    let (old, bank) = (pieces[at], |word: &str| word.trim_end_matches(char::is_numeric).to_owned());
    match rng.u8(..3) {
        0 if changes_statement => pieces.swap(at, other),
        1 if changes_statement => pieces.insert(at, pieces[other]),
        _ if changes_statement => pieces[at] = "",
        _ if is_number(old) => {
            pieces[at] = rng.choice(Vec::from_iter(ODD_NUMBERS.split(' '))).unwrap_or(old);
        }
        _ => {
            let kin = places.iter().map(|&at| pieces[at]).filter(|it| bank(it) == bank(old));
            pieces[at] = rng.choice(Vec::from_iter(kin)).unwrap_or(old);
        }
    }
    pieces.concat()
}
