//! Dominators, loops, liveness and chains against their definitions, on random programs.
//!
//! The definitions work on the random program itself, one instruction at a time, and use none of the library.

use std::collections::BTreeSet;

use fastrand::Rng;
use ptx_instructions::analysis::{BlockId, ControlFlowGraph, Definition, Use};
use ptx_instructions::symbols::StatementId;

use crate::{Analysed, HEADER, analysed};

const REGISTERS: usize = 5;

struct Step {
    text: String,
    reads: Vec<String>,
    write: Option<String>,
    is_guarded: bool,
    /// The instructions that can run next. The program's length stands for leaving the function.
    next: Vec<usize>,
}

impl Step {
    fn kills(&self, register: &str) -> bool {
        !self.is_guarded && self.write.as_deref() == Some(register)
    }
}

struct Program {
    steps: Vec<Step>,
    code: Analysed,
    ids: Vec<StatementId>,
}

fn random_program(seed: u64) -> Program {
    let random = &mut Rng::with_seed(seed);
    // Some programs have long blocks, and some hardly anything but branches.
    let (length, plainness) = (random.usize(1..50), [1, 6, 200][random.usize(..3)]);
    let steps = Vec::from_iter((0..length).map(|index| {
        let [one, two, three] = [(); 3].map(|()| random.usize(..length));
        let [d, a] = [(); 2].map(|()| format!("r{}", random.usize(..REGISTERS)));
        let (text, mut reads, write, mut next) = match random.usize(..8 + plainness) {
            0..6 => (format!("bra L{one};"), vec![], None, vec![one]),
            6 => {
                let text = format!(
                    "T{index}: .branchtargets L{one}, L{two}, L{three}; @@brx.idx {a}, T{index};"
                );
                (text, vec![a], None, vec![one, two, three])
            }
            7 => ("ret;".to_owned(), vec![], None, vec![length]),
            _ if random.bool() => (format!("mov.b32 {d}, 0;"), vec![], Some(d), vec![index + 1]),
            _ => (format!("not.b32 {d}, {a};"), vec![a], Some(d), vec![index + 1]),
        };
        let is_guarded = random.usize(..4) < if write.is_some() { 1 } else { 3 };
        if is_guarded {
            reads.push("p".to_owned());
            next.push(index + 1);
        }
        let text = if text.contains("@@") { text } else { format!("@@{text}") };
        let text = text.replace("@@", if is_guarded { "@p " } else { "" });
        Step { text: format!("L{index}: {text}\n"), reads, write, is_guarded, next }
    }));
    let body = String::from_iter(steps.iter().map(|step| step.text.as_str()));
    let code = analysed(&format!(
        "{HEADER}.entry k() {{ .reg .pred p; .reg .b32 r<{REGISTERS}>;\n{body}}}"
    ));
    let ids = code.graph.function().instructions(&code.module).map(|(id, _)| id).collect();
    Program { steps, code, ids }
}

/// Returns all nodes that paths from `starts` come to, going on only from those that `passes` accepts.
fn search(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> Vec<usize>,
    passes: impl Fn(usize) -> bool,
) -> BTreeSet<usize> {
    let (mut seen, mut work) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(node) = work.pop() {
        if seen.insert(node) && passes(node) {
            work.extend(next(node));
        }
    }
    seen
}

impl Program {
    fn search(
        &self,
        starts: impl IntoIterator<Item = usize>,
        passes: impl Fn(usize) -> bool,
    ) -> BTreeSet<usize> {
        search(starts, |at| self.steps[at].next.clone(), |at| at < self.steps.len() && passes(at))
    }

    /// Returns the instructions that may read the value which `register` has at `starts`.
    fn readers(&self, starts: &[usize], register: &str) -> BTreeSet<usize> {
        let mut found = self.search(starts.iter().copied(), |at| !self.steps[at].kills(register));
        found.retain(|&at| {
            self.steps.get(at).is_some_and(|step| step.reads.iter().any(|read| read == register))
        });
        found
    }

    fn first_of(&self, block: BlockId) -> usize {
        self.ids.binary_search(&self.code.graph.instructions(block).next().unwrap()).unwrap()
    }
}

#[test]
fn dominators_and_post_dominators_are_the_blocks_that_every_path_passes() {
    for seed in 0..300 {
        let program = random_program(seed);
        let (graph, outside) = (&program.code.graph, program.steps.len());
        let (dominators, post_dominators) = (graph.dominators(), graph.post_dominators());
        let reachable = program.search([0], |_| true);
        for a in graph.blocks() {
            let avoids = |at| at != program.first_of(a);
            let around = program.search([0], avoids);
            for b in graph.blocks() {
                let first = program.first_of(b);
                let dominates = reachable.contains(&first) && (a == b || !around.contains(&first));
                assert_eq!(dominators.dominates(a, b), dominates, "seed {seed}: {a} {b}");
                let post_dominates = program.search([first], |_| true).contains(&outside)
                    && !program.search([first], avoids).contains(&outside);
                assert_eq!(post_dominators.dominates(a, b), post_dominates, "seed {seed}: {a} {b}");
            }
            assert_eq!(graph.is_reachable(a), reachable.contains(&program.first_of(a)));
        }
        for (tree, block) in [&dominators, &post_dominators]
            .into_iter()
            .flat_map(|tree| graph.blocks().map(move |it| (tree, it)))
        {
            let strict = Vec::from_iter(
                graph.blocks().filter(|&it| it != block && tree.dominates(it, block)),
            );
            let nearest =
                strict.iter().find(|&&it| strict.iter().all(|&other| tree.dominates(other, it)));
            assert_eq!(tree.immediate(block), nearest.copied(), "seed {seed}");
            assert!(
                tree.children(block)
                    .eq(graph.blocks().filter(|&it| tree.immediate(it) == Some(block)))
            );
        }
    }
}

#[test]
fn a_block_depends_on_the_edges_after_which_it_becomes_certain() {
    let mut dependences = 0;
    for seed in 0..300 {
        let graph = random_program(seed).code.graph;
        let (dependence, post_dominators) = (graph.control_dependence(), graph.post_dominators());
        let is_endless = graph.reverse_postorder().any(|block| !post_dominators.contains(block));
        for block in graph.blocks() {
            let edges = || graph.edges().iter().copied();
            let found = dependence.controlling(block);
            assert!(
                edges()
                    .filter(|edge| dependence.controlled(edge).any(|it| it == block))
                    .eq(found.clone())
            );
            let expected = edges().filter(|edge| {
                graph.is_reachable(edge.from)
                    && edge.to.is_some_and(|to| post_dominators.dominates(block, to))
                    && (block == edge.from || !post_dominators.dominates(block, edge.from))
            });
            assert!(is_endless || expected.eq(found.clone()), "seed {seed}: {block}");
            dependences += if is_endless { 0 } else { found.len() };
        }
    }
    assert!(dependences > 1000);
}

#[test]
fn a_branch_in_an_endless_loop_controls_its_arm() {
    let code = analysed(&crate::kernel("L: @p bra M; not.b32 a, a; M: not.b32 b, b; bra L;"));
    let dependence = code.graph.control_dependence();
    let [arm, join] = ["a, a", "b, b"].map(|text| code.graph.block_of(code.find(text)).unwrap());
    assert_eq!(dependence.controlling(arm), [code.graph.successors(BlockId::ENTRY)[1]]);
    assert_eq!(
        (dependence.controlling(join), dependence.join(BlockId::ENTRY)),
        (vec![], Some(join))
    );
}

/// Returns the sets of blocks in `among` that can all reach each other by one edge or more.
fn cycles(graph: &ControlFlowGraph, among: &BTreeSet<usize>) -> BTreeSet<BTreeSet<usize>> {
    let next = |node: usize| {
        let edges = graph.edges().iter().filter(|edge| edge.from.index() == node);
        Vec::from_iter(
            edges.filter_map(|edge| Some(edge.to?.index())).filter(|to| among.contains(to)),
        )
    };
    let reach =
        Vec::from_iter((0..graph.blocks().len()).map(|node| search(next(node), next, |_| true)));
    let cycle = |&node: &usize| {
        reach[node].iter().copied().filter(|&it| reach[it].contains(&node)).collect()
    };
    among.iter().map(cycle).filter(|cycle: &BTreeSet<_>| !cycle.is_empty()).collect()
}

#[test]
fn loops_are_the_cycles_that_remain_without_the_outer_headers() {
    let (mut irreducible, mut deepest) = (0, 0);
    for seed in 0..500 {
        let graph = random_program(seed).code.graph;
        let loops = graph.loops();
        let set =
            |blocks: &[BlockId]| BTreeSet::from_iter(blocks.iter().map(|block| block.index()));
        let inside = |parent: Option<usize>| {
            let children = loops.iter().filter(|each| each.parent().map(|it| it.index()) == parent);
            BTreeSet::from_iter(children.map(|each| set(each.blocks())))
        };
        assert_eq!(
            inside(None),
            cycles(&graph, &set(&Vec::from_iter(graph.reverse_postorder()))),
            "seed {seed}"
        );
        for each in loops.iter() {
            assert_eq!(
                inside(Some(each.index())),
                cycles(&graph, &set(&each.blocks()[1..])),
                "seed {seed}"
            );
            assert!(
                graph.blocks().all(|block| each.contains(block) == each.blocks().contains(&block))
            );
            let is_entered = |&block: &BlockId| {
                block == BlockId::ENTRY
                    || graph
                        .predecessors(block)
                        .any(|edge| graph.is_reachable(edge.from) && !each.contains(edge.from))
            };
            assert!(is_entered(&each.header()), "seed {seed}");
            assert_eq!(
                each.is_reducible(),
                !each.blocks()[1..].iter().any(is_entered),
                "seed {seed}"
            );
            let back = graph
                .predecessors(each.header())
                .map(|edge| edge.from)
                .filter(|&from| each.contains(from));
            assert!(BTreeSet::from_iter(back).iter().eq(each.latches()), "seed {seed}");
            (irreducible, deepest) =
                (irreducible + usize::from(!each.is_reducible()), deepest.max(each.depth()));
        }
        for block in graph.blocks() {
            assert_eq!(
                loops.depth(block),
                loops.iter().filter(|each| each.contains(block)).count()
            );
        }
    }
    assert!(irreducible > 50 && deepest > 4, "{irreducible} {deepest}");
}

#[test]
fn a_register_is_live_where_some_path_reads_it_first() {
    for seed in 0..300 {
        let program = random_program(seed);
        let (code, liveness) = (&program.code, program.code.graph.liveness());
        let live = |starts: &[usize]| {
            let all = ["p".to_owned()]
                .into_iter()
                .chain((0..REGISTERS).map(|number| format!("r{number}")));
            Vec::from_iter(all.filter(|register| !program.readers(starts, register).is_empty()))
        };
        for (index, (&id, step)) in program.ids.iter().zip(&program.steps).enumerate() {
            assert_eq!(
                code.names(&liveness.live_before(id)),
                live(&[index]).join(" "),
                "seed {seed}"
            );
            assert_eq!(
                code.names(&liveness.live_after(id)),
                live(&step.next).join(" "),
                "seed {seed}"
            );
        }
        for block in code.graph.blocks() {
            let instructions = Vec::from_iter(code.graph.instructions(block));
            assert_eq!(liveness.live_in(block), liveness.live_before(instructions[0]));
            assert_eq!(
                liveness.live_out(block),
                liveness.live_after(*instructions.last().unwrap())
            );
        }
        let reachable = program
            .search([0], |_| true)
            .into_iter()
            .filter_map(|at| Some((at, program.steps.get(at)?)));
        let peak = reachable.map(|(at, step)| live(&[at]).len().max(live(&step.next).len())).max();
        assert_eq!(Some(liveness.peak()), peak, "seed {seed}");
    }
}

#[test]
fn a_write_and_a_read_are_linked_where_some_path_joins_them() {
    for seed in 0..300 {
        let program = random_program(seed);
        let (function, chains) = (program.code.graph.function(), program.code.graph.def_use());
        let reachable = Vec::from_iter(
            program.search([0], |_| true).into_iter().filter(|&at| at < program.steps.len()),
        );
        for register in function.registers() {
            let name = function.register_name(register);
            let mut links = vec![(Definition::Entry, program.readers(&[0], name))];
            for &at in
                reachable.iter().filter(|&&at| program.steps[at].write.as_deref() == Some(name))
            {
                let readers = program.readers(&program.steps[at].next, name);
                let uses = readers.iter().map(|&reader| Use::Instruction(program.ids[reader]));
                assert!(chains.uses(program.ids[at], register).eq(uses), "seed {seed}");
                links.push((Definition::Instruction(program.ids[at]), readers));
            }
            for &at in reachable
                .iter()
                .filter(|&&at| program.steps[at].reads.iter().any(|read| read == name))
            {
                let expected = links
                    .iter()
                    .filter(|(_, readers)| readers.contains(&at))
                    .map(|&(write, _)| write);
                assert!(chains.definitions(program.ids[at], register).eq(expected), "seed {seed}");
            }
        }
    }
}
