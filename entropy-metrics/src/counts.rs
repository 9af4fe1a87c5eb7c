use playfit_core::internal::{check, math};

use crate::tally::{Normaliser, sum_of_terms, term, total};

/// The entropy of visits to a board, from 0 (one tile only) to 1 (all tiles alike).
///
/// `counts` has an entry for every tile, visited or not. With n tiles, V visits and v of them to a
/// given tile, this is `-sum((v / V) ln(v / V)) / ln n`: equation 1 of Yannakakis, Lund and Hallam
/// (2006). It is `None` with no visits, and 0 on a board of one tile.
///
/// ```
/// use playfit_entropy_metrics::tile_entropy;
///
/// let two_of_four = tile_entropy(&[5, 5, 0, 0]).unwrap();
/// assert!((two_of_four - 0.5).abs() < 1e-12);
/// assert_eq!(tile_entropy(&[0, 0, 0, 0]), None);
/// ```
pub fn tile_entropy(counts: &[u32]) -> Option<f64> {
    let visits = total(counts);
    Normaliser::new(counts.len()).entropy(term::<f64>(visits), sum_of_terms::<f64>(counts), visits)
}

/// An estimate of the [`tile_entropy`] that the same play would reach in a very long game.
///
/// A short game misses tiles by chance, so its plain entropy is too low. This is the estimator of
/// Chao and Shen (2003): shares shrink by the fraction of visits that were a tile's only one, and
/// each tile's term is divided by its chance of being seen at all. It assumes independent visits,
/// and is held between the plain entropy and 1.
///
/// ```
/// use playfit_entropy_metrics::{corrected_tile_entropy, tile_entropy};
///
/// let short_game = [2, 1, 1, 0, 3, 0, 0, 1, 0];
/// assert!(corrected_tile_entropy(&short_game) > tile_entropy(&short_game));
/// ```
pub fn corrected_tile_entropy(counts: &[u32]) -> Option<f64> {
    let plain = tile_entropy(counts)?;
    let visits = total(counts) as f64;
    // If every visit was to a new tile, the estimated coverage would be 0, so one is left out.
    let singletons = (counts.iter().filter(|&&count| count == 1).count() as f64).min(visits - 1.0);
    let coverage = 1.0 - singletons / visits;
    let weighted_term = |count: &u32| {
        let share = coverage * f64::from(*count) / visits;
        let chance_seen = 1.0 - math::exp(visits * math::ln(1.0 - share));
        -share * math::ln(share) / chance_seen
    };
    let nats: f64 = counts.iter().filter(|&&count| count > 0).map(weighted_term).sum();
    let corrected = nats / math::ln(counts.len() as f64);
    Some(if corrected > plain { check::clamped(corrected, 0.0, 1.0) } else { plain })
}
