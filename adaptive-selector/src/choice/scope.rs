//! The domains that a turn may come from.

use alloc::string::String;

use super::Request;
use super::index::{Domain, Index, Topic};
use crate::coach::options::Sharing;
use crate::items::Key;

#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    All,
    Requested(&'a Request),
    Mix(&'a [(String, f64)]),
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn of(request: &'a Request, sharing: &'a Sharing) -> Self {
        match sharing {
            _ if !request.domains.is_empty() => Self::Requested(request),
            Sharing::Mix(mix) => Self::Mix(mix),
            Sharing::Any | Sharing::WeakestFirst => Self::All,
        }
    }

    #[inline]
    pub fn len(self, index: &Index) -> usize {
        match self {
            Self::All => index.domains.len(),
            Self::Requested(request) => request.domains.len(),
            Self::Mix(mix) => mix.len(),
        }
    }

    #[inline]
    pub fn domain(self, index: &Index, at: usize) -> Option<&Domain> {
        match self {
            Self::All => index.domains.get(at),
            Self::Requested(request) => index.domain_with(request.domains[at].0),
            Self::Mix(mix) => index.domain_with(Key::of(&mix[at].0)),
        }
    }

    /// The position of the domain that lies this share of the way through the weights.
    pub fn draw(self, index: &Index, share: f64) -> usize {
        let weight = |at: usize| match self {
            Self::Mix(mix) => mix[at].1,
            _ => self.domain(index, at).map_or(0.0, |domain| domain.items),
        };
        let weights = (0..self.len(index)).map(weight);
        position_of(share * weights.clone().sum::<f64>(), weights)
    }

    pub fn holds(self, topic: &Topic) -> bool {
        match self {
            Self::All => true,
            Self::Requested(request) => request.allows(&topic.keys),
            Self::Mix(mix) => mix.iter().any(|(name, _)| topic.keys.contains(&Key::of(name))),
        }
    }
}

/// Which of the weights, laid end to end, reaches past `mark`; or else the last.
pub(super) fn position_of(mut mark: f64, mut weights: impl ExactSizeIterator<Item = f64>) -> usize {
    let last = weights.len().saturating_sub(1);
    let is_reached = |weight| {
        mark -= weight;
        mark < 0.0
    };
    weights.position(is_reached).unwrap_or(last)
}
