//! Who calls, names and takes the address of what in a module.
//!
//! The call graph, reflection, the checks for a GPU and the passes all read this one index.

pub(crate) mod build;
pub(crate) mod entity;
pub(crate) mod memory;

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::PushEach;

use super::graph::search::DepthFirst;
use super::grouped::Grouped;
use entity::{Entity, EntityId};

/// The functions and variables of a module, and the links between them. It borrows nothing.
#[derive(Default)]
pub(crate) struct ModuleIndex {
    entities: Vec<Entity>,
    functions: HashMap<Box<str>, EntityId>,
}

impl std::ops::Index<EntityId> for ModuleIndex {
    type Output = Entity;

    fn index(&self, id: EntityId) -> &Entity {
        &self.entities[id as usize]
    }
}

impl ModuleIndex {
    /// Returns all entities, as they first appear.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (EntityId, &Entity)> + Clone {
        (0..self.entities.len() as EntityId).zip(&self.entities)
    }

    /// Returns the kernel or function of this name, whether it is defined or not.
    pub fn function(&self, name: &str) -> Option<EntityId> {
        self.functions.get(name).copied()
    }

    /// Returns `roots` and all that `links` leads to from them, each once and the nearest first.
    ///
    /// The time depends on the result, not on the module.
    pub fn reach(&self, roots: &[EntityId], links: fn(&Entity) -> &[EntityId]) -> Vec<EntityId> {
        let (mut found, mut seen) = (Vec::new(), HashSet::default());
        found.push_each(roots.iter().copied().filter(|&root| seen.insert(root)));
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            found.push_each(links(&self[id]).iter().copied().filter(|&to| seen.insert(to)));
            next += 1;
        }
        found
    }

    /// Merges into each entity's value those of all that it `uses`, directly or not, in linear time.
    ///
    /// A value may be merged more than once, so `merge` should act as a union does.
    pub fn propagate<T: Clone>(&self, values: &mut [T], mut merge: impl FnMut(&mut T, &T)) {
        for component in self.components().iter() {
            let mut total = values[component[0] as usize].clone();
            // Each member of a cycle is used by another, so this takes in the members too.
            for &used in component.iter().flat_map(|&member| &self[member].uses) {
                merge(&mut total, &values[used as usize]);
            }
            component.iter().for_each(|&member| values[member as usize] = total.clone());
        }
    }

    /// Returns the strongly connected components of `uses`, each after those that it leads to.
    pub fn components(&self) -> Grouped<EntityId> {
        // This is Kosaraju's algorithm. An added root, which leads to every entity, starts each search.
        let root = self.entities.len() as u32;
        let links =
            self.iter().flat_map(|(id, entity)| entity.uses.iter().map(move |&to| (to, id)));
        let users =
            Grouped::from_pairs(root as usize + 1, links.chain((0..root).map(|id| (root, id))));
        let mut starts =
            DepthFirst::new(root + 1, root, |id| users.get(id).iter().copied()).postorder;
        starts.reverse();
        let used = |id| if id == root { &starts } else { &self[id].uses }.iter().copied();
        let search = DepthFirst::new(root + 1, root, used);
        let (mut components, mut number) = (Grouped::new(), 1);
        while let Some(&end) = search.end.get(number) {
            search.preorder[number..end as usize].iter().for_each(|&id| components.push(id));
            components.end_group();
            number = end as usize;
        }
        components
    }
}
