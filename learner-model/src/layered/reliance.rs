//! The mark on a learner who was saved in format 1 and has not met their coach since.

use playfit_core::InvalidValue;
use playfit_core::internal::codec::{Flat, Ranged, Reader, Sink};

/// Whether such a learner's rating was declared, and the weight of their class in it. It is `None` for
/// any other learner, and takes no room in a build that cannot load format 1.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(all(feature = "alloc", feature = "serde"), derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(all(feature = "alloc", feature = "serde"), serde(transparent))]
pub(super) struct Reliance(
    #[cfg(all(feature = "alloc", feature = "serde"))] pub Option<(bool, f64)>,
);

/// No pocket learner comes from format 1, so the pocket codec leaves the mark out.
impl Flat for Reliance {
    fn put(&self, _: &mut Sink<'_>) {}

    fn read(_: &mut Reader<'_>) -> Self {
        Self::default()
    }
}

/// The range is that of the weight.
impl Ranged<(f64, f64)> for Reliance {
    fn hold(&mut self, _: (f64, f64)) {}

    #[cfg_attr(not(all(feature = "alloc", feature = "serde")), expect(unused_variables))]
    fn check(&self, name: &'static str, range: (f64, f64)) -> Result<(), InvalidValue> {
        #[cfg(all(feature = "alloc", feature = "serde"))]
        self.0.map_or(Ok(()), |(_, weight)| weight.check(name, range))?;
        Ok(())
    }
}
