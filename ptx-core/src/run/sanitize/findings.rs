//! What the sanitizer keeps for a whole launch: the stamps of global memory, and its warnings.

use std::sync::Mutex;

use foldhash::HashMap;

use super::clock::Knowledge;
use super::stamp::GlobalPages;
use crate::base::diagnostic::Diagnostic;
use crate::run::code::Site;

#[derive(Default)]
pub(crate) struct Findings {
    pub pages: GlobalPages,
    /// For each address, what has been released to the whole grid there.
    pub released: Mutex<HashMap<u64, Knowledge>>,
    pub sites: Mutex<Sites>,
    pub warnings: Mutex<Vec<Warning>>,
}

/// The steps that stamps name. A stamp has room only for a step's position in this list.
#[derive(Default)]
pub(crate) struct Sites(Vec<Site>, HashMap<Site, u16>);

impl Sites {
    pub fn number_of(&mut self, site: Site) -> u16 {
        let Self(list, numbers) = self;
        *numbers.entry(site).or_insert_with(|| {
            list.push(site);
            (list.len() - 1).try_into().unwrap_or(u16::MAX)
        })
    }

    /// Returns the step with a number, unless the launch has too many steps to tell.
    pub fn get(&self, number: u16) -> Option<Site> {
        self.0.get(usize::from(number)).copied().filter(|_| number != u16::MAX)
    }
}

/// The first warning with a code, and how many other statements have the same.
pub(crate) struct Warning {
    pub diagnostic: Diagnostic,
    pub sites: foldhash::HashSet<Site>,
}

impl Warning {
    pub fn into_diagnostic(mut self) -> Diagnostic {
        if self.sites.len() > 1 {
            self.diagnostic.message +=
                &format!(", and likewise at {} more statements", self.sites.len() - 1);
        }
        self.diagnostic
    }
}
