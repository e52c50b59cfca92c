//! One sort for all code that is not hot.
//!
//! The standard sorts are compiled anew for each type and closure, at some sixty functions each.
//! That made a tenth of this crate's machine code in a debug build, which every user waits for.

use std::cmp::Ordering;

/// Sorts by a key, and keeps items with equal keys in their order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let order = sorted_order(items.len(), &|one, other| key(&items[one]).cmp(&key(&items[other])));
    rearrange(order, &mut |one, other| items.swap(one, other));
}

/// Sorts, and keeps one of each run of equal items.
pub(crate) fn sort_distinct<T: Ord + Copy>(items: &mut Vec<T>) {
    sort_by_key(items, |item| *item);
    items.dedup();
}

/// Returns for each position the index of the item that belongs there.
fn sorted_order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..length);
    order.sort_by(|one, other| compare(*one, *other));
    order
}

/// Moves the items into `order`, one cycle of the permutation at a time.
fn rearrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut order[position], position);
            if source == start || source == position {
                break;
            }
            swap(position, source);
            position = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut ours = Vec::from_iter((0..length).map(|index| (random.u8(..20), index)));
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
