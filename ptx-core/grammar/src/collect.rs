//! `collect` and `extend` for vectors, in a third of the build time.
//!
//! The standard ones compile a dozen specialised functions for each new type of iterator, and every
//! closure makes a new type. These compile one loop.

pub trait CollectVec: Iterator + Sized {
    #[inline]
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::with_capacity(self.size_hint().0);
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> CollectVec for I {}

pub trait PushEach<T> {
    fn push_each(&mut self, items: impl Iterator<Item = T>);
}

impl<T> PushEach<T> for Vec<T> {
    #[inline]
    fn push_each(&mut self, items: impl Iterator<Item = T>) {
        for item in items {
            self.push(item);
        }
    }
}
