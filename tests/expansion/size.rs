//! The budget for the built-in `where` blocks, which keeps a family about as short as its page in the manual.

use crate::builtin_blocks;

/// Lines, comments and blank ones aside.
const BUDGET: usize = 2800;
const WIDTH: usize = 100;

#[test]
fn the_where_blocks_keep_to_their_budget() {
    let mut total = 0;
    for (family, block) in builtin_blocks() {
        let lines = block.lines().skip_while(|line| !line.trim_start().starts_with("where {"));
        let lines = lines.filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"));
        let before = total;
        for line in lines {
            let code = String::from_iter(line.split('"').step_by(2));
            assert!(line.chars().count() <= WIDTH, "{family} has a long line: {line}");
            assert!(code.matches(';').count() <= 1, "{family} has several entries in: {line}");
            total += 1;
        }
        assert!(total > before, "{family} has no `where` block");
    }
    assert!(total <= BUDGET, "the `where` blocks have {total} lines");
}
