use alloc::vec::Vec;

/// Does independent jobs, on every core with the `rayon` feature. Results keep the jobs' order.
pub fn map<J: Send, T: Send>(jobs: Vec<J>, work: impl Fn(J) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "rayon")]
    if jobs.len() > 1 {
        use rayon::prelude::*;
        return jobs.into_par_iter().with_max_len(1).map(work).collect();
    }
    jobs.into_iter().map(work).collect()
}
