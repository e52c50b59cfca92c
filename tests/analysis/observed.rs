//! Uniformity against what the runner does: threads that are said to agree do.

use std::collections::HashMap;
use std::sync::Mutex;

use fastrand::Rng;
use ptx_instructions::analysis::{Assumptions, BlockShape, ControlFlowGraph, Uniform};
use ptx_instructions::run::{Argument, Launch, Program, TracedStatement};
use ptx_instructions::symbols::StatementId;
use ptx_instructions::tree::Dim3;
use ptx_instructions::{Module, Spanned, parse_ptx};

use crate::HEADER;

const BLOCKS: u32 = 2;

/// The statements that one thread ran, each with the values of its registers afterwards.
type Trace = Vec<(StatementId, Vec<(String, u128)>)>;

/// Runs a kernel, and returns each thread's trace and whether all threads came to their end.
fn observe(
    module: &Module,
    graph: &ControlFlowGraph,
    block: Dim3,
    arguments: Vec<Argument<'_>>,
) -> (Vec<Trace>, bool) {
    let (function, size) = (graph.function(), block.x * block.y * block.z);
    let ids: HashMap<_, _> =
        function.instructions(module).map(|(id, _)| (id.span().start(), id)).collect();
    let traces = Mutex::new(vec![Trace::new(); (BLOCKS * size) as usize]);
    let record = |step: &TracedStatement<'_>| {
        let Dim3 { x, y, z } = step.thread.thread;
        let thread = step.thread.block.x * size + (z * block.y + y) * block.x + x;
        let values = step.registers.iter().map(|it| (it.name.to_owned(), it.bits)).collect();
        traces.lock().unwrap()[thread as usize]
            .extend(ids.get(&step.span.start()).map(|&id| (id, values)));
    };
    let launch =
        Launch::new(BLOCKS, block).with_shared(32 << 10).with_sanitizer(false).with_threads(1);
    let launch = launch.with_max_steps(4_000).with_trace(None, &record);
    let report =
        Program::new(module.clone()).unwrap().run(function.name().as_str(), &launch, arguments);
    (traces.into_inner().unwrap(), report.is_ok())
}

/// Returns, for each step of a trace, the iteration of each loop around it.
///
/// An irreducible loop has no one header to count, so there it is how often the statement has run.
fn iterations(graph: &ControlFlowGraph, trace: &Trace) -> Vec<Vec<usize>> {
    let loops = graph.loops();
    let is_reducible = loops.iter().all(|each| each.is_reducible());
    let (mut counts, mut runs) = (vec![0; loops.iter().len()], HashMap::new());
    let mut previous: Option<StatementId> = None;
    let mut of_step = |id: StatementId| {
        let (block, before) = (graph.block_of(id).unwrap(), previous.replace(id));
        if !is_reducible {
            return vec![*runs.entry(id).and_modify(|count| *count += 1).or_insert(0)];
        }
        let from = before.and_then(|before| graph.block_of(before));
        let is_entered = from != Some(block) || before >= Some(id);
        if let Some(around) = loops.innermost(block).filter(|it| it.header() == block && is_entered)
        {
            let repeats = from.is_some_and(|from| around.contains(from));
            counts[around.index()] = if repeats { counts[around.index()] + 1 } else { 0 };
        }
        let around = std::iter::successors(loops.innermost(block), |inner| inner.parent());
        around.map(|each| counts[each.index()]).collect()
    };
    trace.iter().map(|step| of_step(step.0)).collect()
}

/// The numbers of claims that were put to the test: about values, then about reaching.
type Tally = HashMap<Uniform, [usize; 2]>;

fn hold_to_a_run(
    module: &Module,
    graph: &ControlFlowGraph,
    block: Dim3,
    shape: BlockShape,
    arguments: Vec<Argument<'_>>,
    tally: &mut Tally,
) {
    let (function, size) = (graph.function(), (block.x * block.y * block.z) as usize);
    let uniformity =
        graph.uniformity_with(module, Assumptions::default().with_block(shape)).unwrap();
    let (traces, is_complete) = observe(module, graph, block, arguments);
    let group = |level, thread: usize| {
        let (start, within) = (thread / size * size, thread % size);
        let part = |width: usize| {
            start + within / width * width..start + size.min((within / width + 1) * width)
        };
        match level {
            Uniform::Warp => part(32),
            Uniform::Warpgroup => part(128),
            Uniform::Block => part(size),
            Uniform::Grid => 0..traces.len(),
            _ => thread..thread + 1,
        }
    };
    let mut instances: HashMap<_, Vec<_>> = HashMap::new();
    for (thread, trace) in traces.iter().enumerate() {
        for ((id, values), iteration) in trace.iter().zip(iterations(graph, trace)) {
            instances.entry((*id, iteration)).or_default().push((thread, values));
        }
    }
    for ((id, iteration), threads) in &instances {
        let statement = function.instruction(module, *id).unwrap();
        let place = || {
            format!("`{statement}` in iteration {iteration:?} of a block of {block:?} in\n{module}")
        };
        for register in function.names(*id).filter_map(|name| name.register()) {
            let level =
                uniformity.written(*id, register).or(uniformity.read(*id, register)).unwrap();
            let name = function.register_name(register);
            let value =
                |values: &[(String, u128)]| values.iter().find(|it| it.0 == name).map(|it| it.1);
            for [(one, ours), (other, theirs)] in threads.array_windows() {
                let is_claimed = group(level, *one).contains(other);
                assert!(
                    !is_claimed || value(ours) == value(theirs),
                    "{name} is not uniform in the {level} at {}",
                    place()
                );
            }
            tally.entry(level).or_default()[0] += 1;
        }
        // A trace leaves out the statements whose guard fails.
        if is_complete && statement.guard.is_none() {
            let level = uniformity.reaching(*id);
            for members in threads.chunk_by(|one, other| group(level, one.0).contains(&other.0)) {
                assert_eq!(
                    members.len(),
                    group(level, members[0].0).len(),
                    "part of a {level} reaches {}",
                    place()
                );
            }
            tally.entry(level).or_default()[1] += 1;
        }
    }
}

/// Makes up nested branches and loops, with jumps out of them and now and then into them.
struct Generator {
    random: Rng,
    text: String,
    labels: usize,
    /// The labels that a jump from here may name.
    targets: Vec<String>,
    /// Labels that are jumped to, and are yet to be placed.
    pending: Vec<String>,
}

impl Generator {
    fn pick<'a>(&mut self, words: &'a str) -> &'a str {
        self.random.choice(Vec::from_iter(words.split(' '))).unwrap()
    }

    fn register(&mut self) -> String {
        format!("r{}", self.random.usize(..8))
    }

    fn source(&mut self) -> String {
        match self.random.usize(..3) {
            0 => self.register(),
            _ => self.pick("0 1 2 3 5 5 7 31 32 32 33 63 64 96 127 128 -1 -32 -128").to_owned(),
        }
    }

    fn condition(&mut self) -> String {
        let (comparison, type_) = (self.pick("eq ne lt le gt ge"), self.pick("s32 u32"));
        format!("setp.{comparison}.{type_} p, {}, {};\n", self.register(), self.source())
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("L{}", self.labels)
    }

    fn arithmetic(&mut self) -> String {
        let (d, a, b, c) = (self.register(), self.register(), self.source(), self.source());
        let opcodes = "add.s32 add.s32 sub.s32 mul.lo.s32 mul.hi.u32 and.b32 and.b32 or.b32 xor.b32 shl.b32 shr.u32 shr.u32 shr.s32 min.s32 max.u32";
        match self.random.usize(..14) {
            0 => format!("mov.b32 {d}, {b};"),
            1 => format!("mad.lo.s32 {d}, {a}, {b}, {};", self.register()),
            2 => format!("{}selp.b32 {d}, {b}, {c}, p;", self.condition()),
            3 => format!("{}@p mov.b32 {d}, {b};", self.condition()),
            4 => format!(
                "{}.{} {d}, {a}, {};",
                self.pick("div rem"),
                self.pick("s32 u32"),
                self.pick("3 32 96 128")
            ),
            5 => format!(
                "bfe.{} {d}, {a}, {}, {};",
                self.pick("s32 u32"),
                self.pick("0 4 5 7"),
                self.pick("0 1 3 32")
            ),
            6 => format!("cvt.s32.{} {d}, {a};", self.pick("s8 u8 s16")),
            7 => format!(
                "mov.u32 {d}, {};",
                self.pick("%tid.x %tid.x %tid.y %laneid %ctaid.x %ntid.x")
            ),
            _ => format!("{} {d}, {a}, {b};", self.pick(opcodes)),
        }
    }

    fn collective(&mut self) -> String {
        let (d, a) = (self.register(), self.register());
        match self.random.usize(..6) {
            0 => format!(
                "shfl.sync.idx.b32 {d}, {a}, {}, {}, -1;",
                self.source(),
                self.pick("31 31 15 0x101F")
            ),
            1 => format!("shfl.sync.bfly.b32 {d}, {a}, 1, 31, -1;"),
            2 => format!("redux.sync.add.u32 {d}, {a}, -1;"),
            3 => format!("{}vote.sync.ballot.b32 {d}, p, -1;", self.condition()),
            4 => format!("{}bar.red.popc.u32 {d}, 0, p;", self.condition()),
            _ => format!("elect.sync {d}|p, -1; selp.b32 {a}, 1, 0, p;"),
        }
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..self.random.usize(1..5) {
            let (condition, first, second) = (self.condition(), self.label(), self.label());
            match self.random.usize(..if depth < 3 { 24 } else { 17 }) {
                ..12 => self.text = format!("{}{}\n", self.text.clone(), self.arithmetic()),
                12..15 => {
                    let target = self.random.choice(&self.targets).unwrap();
                    self.text += &format!("{condition}@p bra {target};\n");
                }
                15 => {
                    self.text += &format!("{condition}@p bra {first};\n");
                    self.pending.push(first);
                }
                16 => self.text.extend(self.pending.pop().map(|label| label + ":\n")),
                17..21 => {
                    self.text += &format!("{condition}@p bra {first};\n");
                    self.statements(depth + 1);
                    self.text += &format!("bra {second};\n{first}:\n");
                    self.statements(depth + 1);
                    self.text += &format!("{second}:\n");
                }
                _ => {
                    let (count, copy) = (format!("c{depth}"), self.register());
                    self.text += &format!(
                        "mov.u32 {count}, 0;\n{first}: add.u32 {count}, {count}, 1; mov.u32 {copy}, {count};\n"
                    );
                    self.text += &format!("setp.gt.u32 p, {count}, 3; @p bra {second};\n");
                    self.targets.extend([first.clone(), second.clone()]);
                    self.statements(depth + 1);
                    self.targets.truncate(self.targets.len() - 2);
                    self.text += &format!("bra {first};\n{second}:\n");
                }
            }
        }
    }
}

fn random_kernel(seed: u64) -> String {
    let (random, targets) = (Rng::with_seed(seed), vec!["end".to_owned()]);
    let mut generator =
        Generator { random, text: String::new(), labels: 0, targets, pending: Vec::new() };
    let mut start = String::new();
    for index in 0..8 {
        let source = generator.pick("%tid.x %tid.x %ctaid.x %nctaid.x %ntid.x %tid.y 1 2");
        start += &format!("mov.u32 r{index}, {source};\n");
    }
    // Collectives come first, while every thread is still there.
    for _ in 0..6 {
        start += &if generator.random.usize(..4) == 0 {
            generator.collective()
        } else {
            generator.arithmetic()
        };
    }
    (0..3).for_each(|_| generator.statements(0));
    let labels = String::from_iter(generator.pending.iter().map(|label| format!("{label}: ")));
    let uses = String::from_iter((0..8).map(|index| format!("not.b32 c0, r{index};")));
    let body = generator.text;
    format!(
        "{HEADER}.entry k() {{ .reg .pred p; .reg .b32 r<8>, c<3>;\n{start}\n{body}{labels}end: {uses} }}"
    )
}

#[test]
fn random_kernels_keep_every_claim() {
    let launches = [
        (Dim3::new(160, 1, 1), BlockShape::Flat),
        (Dim3::new(48, 2, 1), BlockShape::Any),
        (Dim3::new(32, 3, 1), BlockShape::WholeWarps),
        (Dim3::new(16, 10, 1), BlockShape::Exactly(Dim3::new(16, 10, 1))),
    ];
    let seeds = std::env::var("PTX_SEEDS").map_or(120, |count| count.parse().unwrap());
    let mut tally = Tally::new();
    for seed in 0..seeds {
        let module = parse_ptx(random_kernel(seed)).unwrap();
        let (block, shape) = launches[seed as usize % launches.len()];
        hold_to_a_run(
            &module,
            &module.resolve().unwrap()[0].graph(),
            block,
            shape,
            Vec::new(),
            &mut tally,
        );
    }
    for level in [Uniform::Unknown, Uniform::Warp, Uniform::Block, Uniform::Grid] {
        assert!(tally[&level].iter().all(|&count| count > 100), "{tally:?}");
    }
    assert!(tally[&Uniform::Warpgroup][0] > 0, "{tally:?}");
}

#[test]
fn compiled_kernels_keep_every_claim() {
    let mut tally = Tally::new();
    for sample in ptx_workspace::corpus::compiler_output() {
        let module = parse_ptx(&sample.source).unwrap();
        if Program::new(module.clone()).is_err() {
            continue;
        }
        for kernel in module.info().unwrap().kernels {
            let graph = module.resolve_function(kernel.name.as_str()).unwrap().unwrap().graph();
            let block = kernel.launch.required_threads.unwrap_or(Dim3::new(64, 1, 1));
            // A run that faults on these made-up arguments still shows its values up to the fault.
            let mut arrays =
                vec![Vec::from_iter((0..8192_u32).map(|it| it % 5)); kernel.parameters.len()];
            let arguments =
                kernel.parameters.iter().zip(&mut arrays).map(|(parameter, array)| match parameter
                    .size
                {
                    8 => array.as_mut_slice().into(),
                    4 => 70_u32.into(),
                    size => Argument::value(&vec![0_u8; size as usize][..]),
                });
            hold_to_a_run(
                &module,
                &graph,
                block,
                BlockShape::Flat,
                arguments.collect(),
                &mut tally,
            );
        }
    }
    for level in [Uniform::Unknown, Uniform::Grid] {
        assert!(tally[&level].iter().all(|&count| count > 100), "{tally:?}");
    }
    assert!(tally[&Uniform::Warp][0] > 10 && tally[&Uniform::Block][0] > 10, "{tally:?}");
}
