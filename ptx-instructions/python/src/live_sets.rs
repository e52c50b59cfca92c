//! Sets of registers, as Python's sets of their names.

use std::sync::Mutex;

use foldhash::HashMap;
use ptx_instructions::analysis::RegisterSet;
use ptx_instructions::symbols::ResolvedFunction;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PySet, PyString};

/// Converts one module's register sets to Python, each by changing the set that was converted last.
///
/// Neighbouring statements have nearly the same live registers, and Python copies a set many times
/// faster than it fills one.
#[derive(Default)]
pub struct LiveSets(Mutex<Option<Box<Latest>>>);

struct Latest {
    /// The index in the module of the function that `registers` belong to, and that function.
    function: (usize, ResolvedFunction),
    registers: RegisterSet,
    names: Py<PySet>,
    /// How many names were added or removed since `names` was made.
    changes: usize,
    /// A copy of `names`, unless they have changed since.
    frozen: Option<Py<PyFrozenSet>>,
    /// Each name so far, and how many of `registers` have it. Registers of two scopes can share a name.
    spellings: HashMap<Box<str>, (Py<PyString>, u32)>,
}

impl LiveSets {
    /// Returns the names of some `registers` of `function`, whose index in the module is `index`.
    pub fn names<'py>(
        &self,
        py: Python<'py>,
        index: usize,
        function: &ResolvedFunction,
        registers: &RegisterSet,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        // The lock is not held while Python runs, which may switch to another thread.
        let kept = self.0.lock().ok().and_then(|mut slot| slot.take());
        let mut latest = kept.map_or_else(|| Latest::new(py, (index, function.clone())), Ok)?;
        if latest.function.0 != index {
            latest.change_to(py, &RegisterSet::new())?;
            latest.function = (index, function.clone());
        }
        latest.change_to(py, registers)?;
        let frozen = latest.freeze(py);
        let unused = self.0.lock().ok().and_then(|mut slot| slot.replace(latest));
        drop(unused);
        frozen
    }
}

impl Latest {
    fn new(py: Python<'_>, function: (usize, ResolvedFunction)) -> PyResult<Box<Self>> {
        let (registers, frozen, spellings) = Default::default();
        let names = PySet::empty(py)?.unbind();
        Ok(Box::new(Self { function, registers, names, changes: 0, frozen, spellings }))
    }

    fn change_to(&mut self, py: Python<'_>, registers: &RegisterSet) -> PyResult<()> {
        let (names, mut outcome) = (self.names.bind(py), Ok(()));
        self.registers.for_each_difference(registers, |register, is_added| {
            let name = self.function.1.register_name(register);
            let (name, count) = match self.spellings.get_mut(name) {
                Some(known) => known,
                None => self
                    .spellings
                    .entry(name.into())
                    .or_insert((PyString::new(py, name).unbind(), 0)),
            };
            self.changes += 1;
            *count = if is_added { *count + 1 } else { *count - 1 };
            let changed =
                if *count > 0 { names.add(&*name) } else { names.discard(&*name).map(drop) };
            if changed.is_err() {
                outcome = changed;
            }
            self.frozen.take().into_iter().for_each(|old| old.drop_ref(py));
        });
        self.registers = registers.clone();
        outcome
    }

    fn freeze<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        if let Some(frozen) = &self.frozen {
            return Ok(frozen.bind(py).clone());
        }
        // Removed names leave gaps in a set's table, and each copy has to step over them.
        if self.changes > 4 * self.registers.len() + 8 {
            let compact = py.get_type::<PySet>().call1((&self.names,))?;
            (self.names, self.changes) = (compact.cast_into()?.unbind(), 0);
        }
        let frozen: Bound<'_, PyFrozenSet> =
            py.get_type::<PyFrozenSet>().call1((&self.names,))?.cast_into()?;
        self.frozen = Some(frozen.clone().unbind());
        Ok(frozen)
    }
}
