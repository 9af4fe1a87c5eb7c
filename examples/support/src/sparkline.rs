use std::fmt::Write;
use std::ops::Range;

use crate::chart::{axis, extent, inside};

const SIZE: (f64, f64) = (160.0, 40.0);

/// A line inside its interval, small enough for a table's cell.
#[derive(Clone, Debug)]
pub struct Sparkline {
    points: Vec<(f64, [f64; 3])>,
    y_range: Range<f64>,
}

impl Sparkline {
    /// Each point is `(x, [low, middle, high])`. Those that are not finite are left out.
    pub fn new(points: impl IntoIterator<Item = (f64, [f64; 3])>, y_range: Range<f64>) -> Self {
        let is_finite = |(x, ys): &(f64, [f64; 3])| ys.iter().chain([x]).all(|it| it.is_finite());
        let points = points.into_iter().filter(is_finite).collect();
        Self { points, y_range: axis(Some(y_range), std::iter::empty()) }
    }

    pub(crate) fn svg(&self) -> String {
        let (width, height) = SIZE;
        let band = self.path(self.points.iter(), 0) + &self.path(self.points.iter().rev(), 2);
        let line = self.path(self.points.iter(), 1);
        format!(
            "<svg width=\"{width}\" height=\"{height}\"><polygon points=\"{band}\" fill=\"#c2dcee\"/>\
             <polyline points=\"{line}\" fill=\"none\" stroke=\"#0072b2\" stroke-width=\"1.5\"/></svg>"
        )
    }

    fn path<'a>(&self, points: impl Iterator<Item = &'a (f64, [f64; 3])>, edge: usize) -> String {
        let across = axis(Some(extent(self.points.iter().map(|&(x, _)| x))), std::iter::empty());
        let share = |value: f64, of: &Range<f64>| (value - of.start) / (of.end - of.start);
        points.fold(String::new(), |mut path, &(x, ys)| {
            let (x, y) = inside((x, ys[edge]), &across, &self.y_range);
            let (x, y) = (SIZE.0 * share(x, &across), SIZE.1 * (1.0 - share(y, &self.y_range)));
            _ = write!(path, "{x:.0},{y:.1} ");
            path
        })
    }
}
