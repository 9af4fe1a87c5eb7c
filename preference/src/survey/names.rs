use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Error;
use crate::scaling::check_counts;

/// The distinct names of some settings and then some traits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Names {
    all: Vec<String>,
    settings: usize,
}

impl Names {
    pub fn new<N: AsRef<str>>(settings: &[N], traits: &[N]) -> Result<Self, Error> {
        check_counts(settings.len(), traits.len())?;
        let all: Vec<String> =
            settings.iter().chain(traits).map(|name| name.as_ref().into()).collect();
        match (0..all.len()).find(|&at| all[..at].contains(&all[at])) {
            Some(feature) => Err(Error::DuplicateName { feature }),
            None => Ok(Self { all, settings: settings.len() }),
        }
    }

    pub fn all(&self) -> &[String] {
        &self.all
    }

    pub fn settings(&self) -> &[String] {
        &self.all[..self.settings]
    }

    pub fn traits(&self) -> &[String] {
        &self.all[self.settings..]
    }

    /// Where each of these features lies among `others`.
    pub fn positions_in(&self, others: &Self) -> Result<Vec<usize>, Error> {
        let find = |(feature, name): (usize, &String)| {
            let position = others.all.iter().position(|other| other == name);
            position
                .filter(|&at| (at < others.settings) == (feature < self.settings))
                .ok_or(Error::MissingFeature { feature })
        };
        self.all.iter().enumerate().map(find).collect()
    }
}
