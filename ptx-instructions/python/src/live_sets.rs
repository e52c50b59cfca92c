//! Sets of registers, as Python's sets of their names.

use std::sync::Mutex;

use foldhash::{HashMap, HashMapExt};
use ptx_instructions::analysis::RegisterSet;
use ptx_instructions::symbols::ResolvedFunction;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PySet, PyString};

/// Converts the sets of one function, each from the one before it.
///
/// Neighbouring statements have nearly the same live registers, and Python copies a set many times
/// faster than it fills one.
#[derive(Default)]
pub struct LiveSets(Mutex<Option<Box<Latest>>>);

struct Latest {
    registers: RegisterSet,
    names: Py<PySet>,
    frozen: Option<Py<PyFrozenSet>>,
    /// For each register, its place among `spellings`. Registers of different scopes can share one.
    spelling_of: Vec<u32>,
    /// Each name, and how many of `registers` have it.
    spellings: Vec<(Py<PyString>, u32)>,
}

impl LiveSets {
    pub fn names<'py>(
        &self,
        py: Python<'py>,
        function: &ResolvedFunction,
        registers: &RegisterSet,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        // The lock is not held while Python runs, which may switch to another thread.
        let kept = self.0.lock().ok().and_then(|mut latest| latest.take());
        let mut latest = kept.map_or_else(|| Latest::new(py, function), Ok)?;
        let names = latest.change_to(py, registers)?;
        let unused = self.0.lock().ok().and_then(|mut slot| slot.replace(latest));
        drop(unused);
        Ok(names)
    }
}

impl Latest {
    fn new(py: Python<'_>, function: &ResolvedFunction) -> PyResult<Box<Self>> {
        let (mut places, mut spellings) =
            (HashMap::with_capacity(function.registers().len()), Vec::new());
        let place = |register| {
            *places.entry(function.register_name(register)).or_insert_with_key(|name| {
                spellings.push((PyString::new(py, name).unbind(), 0));
                spellings.len() as u32 - 1
            })
        };
        let (spelling_of, names) =
            (function.registers().map(place).collect(), PySet::empty(py)?.unbind());
        Ok(Box::new(Self {
            registers: RegisterSet::new(),
            names,
            frozen: None,
            spelling_of,
            spellings,
        }))
    }

    fn change_to<'py>(
        &mut self,
        py: Python<'py>,
        registers: &RegisterSet,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        let (names, mut outcome) = (self.names.bind(py), Ok(()));
        self.registers.for_each_difference(registers, |register, is_added| {
            let (name, count) = &mut self.spellings[self.spelling_of[register.index()] as usize];
            *count = if is_added { *count + 1 } else { *count - 1 };
            let changed =
                if *count > 0 { names.add(&*name) } else { names.discard(&*name).map(drop) };
            if changed.is_err() {
                outcome = changed;
            }
            self.frozen.take().into_iter().for_each(|old| old.drop_ref(py));
        });
        outcome?;
        self.registers = registers.clone();
        let frozen = match &self.frozen {
            Some(frozen) => frozen.bind(py).clone(),
            None => py.get_type::<PyFrozenSet>().call1((names,))?.cast_into()?,
        };
        self.frozen.get_or_insert_with(|| frozen.clone().unbind());
        Ok(frozen)
    }
}
