use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use crate::printable;

const PLOT_SIZE: (u32, u32) = (640, 400);
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const GREY: RGBColor = RGBColor(110, 110, 110);
pub(crate) const FONT: &str = "sans-serif";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Line,
    Dots,
    Dashes,
    Band,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    mark: Mark,
    points: Vec<(f64, f64)>,
}

/// A plot's title and the names of its axes.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    pub(crate) title: String,
    pub(crate) x: String,
    pub(crate) y: String,
}

impl Labels {
    pub(crate) fn new(title: &str, x: &str, y: &str) -> Self {
        Self { title: printable(title), x: printable(x), y: printable(y) }
    }
}

/// A chart of lines and dots. Series with a name are listed in a legend, and those that share a
/// name share a colour. Points that are not finite are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart {
    labels: Labels,
    x_range: Option<Range<f64>>,
    y_range: Option<Range<f64>>,
    series: Vec<Series>,
    levels: Vec<(String, f64)>,
    kept_colours: Vec<String>,
}

impl Chart {
    /// An empty chart whose axes will fit its points.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        let labels = Labels::new(title, x_label, y_label);
        let (series, levels, kept_colours) = Default::default();
        Self { labels, x_range: None, y_range: None, series, levels, kept_colours }
    }

    /// Gives the first colours to series with these names, whichever of them are drawn.
    pub fn with_colours_kept_for<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { kept_colours: names.into_iter().map(String::from).collect(), ..self }
    }

    /// Fixes the horizontal axis.
    pub fn with_x_range(self, range: Range<f64>) -> Self {
        Self { x_range: Some(range), ..self }
    }

    /// Fixes the vertical axis.
    pub fn with_y_range(self, range: Range<f64>) -> Self {
        Self { y_range: Some(range), ..self }
    }

    /// Adds a line through `points`.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_series(name, Mark::Line, points)
    }

    /// Adds a dot at each of `points`.
    pub fn scatter(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_series(name, Mark::Dots, points)
    }

    /// Shades the area between two heights at each `x`, in the colour of the line that has this name.
    pub fn band(self, name: &str, spans: impl IntoIterator<Item = (f64, (f64, f64))>) -> Self {
        let (lower, upper): (Vec<_>, Vec<_>) =
            spans.into_iter().map(|(x, (low, high))| ((x, low), (x, high))).unzip();
        self.with_series(name, Mark::Band, lower.into_iter().chain(upper.into_iter().rev()))
    }

    /// Adds a dashed grey line, such as the diagonal of a calibration plot.
    pub fn reference_line(self, name: &str, from: (f64, f64), to: (f64, f64)) -> Self {
        self.with_series(name, Mark::Dashes, [from, to])
    }

    /// Adds a dashed grey line across the chart at height `y`, such as a target.
    pub fn reference_level(mut self, name: &str, y: f64) -> Self {
        self.levels.push((name.to_owned(), y));
        self
    }

    fn with_series(
        mut self,
        name: &str,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.series.push(Series { name: printable(name), mark, points });
        self
    }

    /// The chart as a standalone SVG image.
    ///
    /// # Errors
    /// If it cannot be drawn.
    pub fn svg(&self) -> Result<String> {
        let x_range = axis(self.x_range.clone(), self.points().map(|(x, _)| x));
        let whole = self.levels.iter().fold(self.clone(), |chart, (name, y)| {
            chart.reference_line(name, (x_range.start, *y), (x_range.end, *y))
        });
        let y_range = axis(self.y_range.clone(), whole.points().map(|(_, y)| y));
        let mut svg = String::new();
        whole.draw(&mut svg, x_range, y_range)?;
        Ok(svg)
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    fn colour(&self, series: &Series) -> RGBColor {
        let mut names: Vec<&str> = self.kept_colours.iter().map(String::as_str).collect();
        for other in self.series.iter().filter(|other| other.mark != Mark::Dashes) {
            if !names.contains(&other.name.as_str()) {
                names.push(&other.name);
            }
        }
        match names.iter().position(|&name| name == series.name) {
            Some(index) if series.mark != Mark::Dashes => COLOURS[index % COLOURS.len()],
            _ => GREY,
        }
    }

    fn draw(&self, svg: &mut String, x_range: Range<f64>, y_range: Range<f64>) -> Result<()> {
        let mut legend: Vec<&Series> = Vec::new();
        for series in &self.series {
            if !series.name.is_empty() && legend.iter().all(|listed| listed.name != series.name) {
                legend.push(series);
            }
        }
        let longest_name = legend.iter().map(|series| series.name.chars().count().min(40)).max();
        let legend_width = longest_name.map_or(0, |letters| 44 + 7 * letters as u32);
        let root = SVGBackend::with_string(svg, (PLOT_SIZE.0 + legend_width, PLOT_SIZE.1))
            .into_drawing_area();
        root.fill(&WHITE)?;
        // Beside the plot, the legend cannot hide any of it.
        let (plot, side) = root.split_horizontally(PLOT_SIZE.0);
        let mut chart = ChartBuilder::on(&plot)
            .caption(&self.labels.title, (FONT, 20))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(x_range.clone(), y_range.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .x_desc(&self.labels.x)
            .y_desc(&self.labels.y)
            .draw()?;
        for series in &self.series {
            let points = series.points.iter().map(|&point| inside(point, &x_range, &y_range));
            let colour = self.colour(series);
            match series.mark {
                Mark::Line => chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?,
                Mark::Dots => chart
                    .draw_series(points.map(|at| Circle::new(at, 3, colour.mix(0.7).filled())))?,
                Mark::Band => {
                    chart.draw_series([Polygon::new(Vec::from_iter(points), colour.mix(0.15))])?
                }
                Mark::Dashes => {
                    chart.draw_series(DashedLineSeries::new(points, 6, 4, colour.into()))?
                }
            };
        }
        for (series, y) in legend.into_iter().zip((56..).step_by(22)) {
            let (colour, stroke) = (self.colour(series), [(0, y), (22, y)]);
            match series.mark {
                Mark::Line | Mark::Band => {
                    side.draw(&PathElement::new(stroke, colour.stroke_width(2)))?
                }
                Mark::Dots => side.draw(&Circle::new((11, y), 3, colour.filled()))?,
                Mark::Dashes => {
                    side.draw(&plotters::element::DashedPathElement::new(stroke, 6, 4, colour))?
                }
            }
            side.draw(&Text::new(series.name.as_str(), (28, y - 6), (FONT, 15)))?;
        }
        Ok(root.present()?)
    }
}

/// The range asked for, or one round `values`: in any case one that can be divided into ticks.
pub(crate) fn axis(fixed: Option<Range<f64>>, values: impl Iterator<Item = f64>) -> Range<f64> {
    let Range { start, end } = fixed.unwrap_or_else(|| {
        let Range { start, end } = extent(values);
        let margin = (end - start) * 0.03;
        start - margin..end + margin
    });
    let size = start.abs().max(end.abs());
    if !(start <= end && size < 1e300) {
        0.0..1.0
    } else if end - start <= size.max(1e-3) * 1e-9 {
        let margin = (size * 0.05).max(0.5);
        start - margin..end + margin
    } else {
        start..end
    }
}

/// Holds a point at the plot's edge. Far outside, its pixel would overflow.
pub(crate) fn inside((x, y): (f64, f64), across: &Range<f64>, up: &Range<f64>) -> (f64, f64) {
    (x.clamp(across.start, across.end), y.clamp(up.start, up.end))
}

pub(crate) fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    values.fold(f64::INFINITY..f64::NEG_INFINITY, |range, value| {
        range.start.min(value)..range.end.max(value)
    })
}

/// A tick's value without trailing zeros or rounding noise.
pub(crate) fn tick(value: &f64) -> String {
    let printer = plotters::data::float::FloatPrettyPrinter {
        allow_scientific: false,
        min_decimal: 0,
        max_decimal: 6,
    };
    if value.abs() < 1e9 { printer.print(*value) } else { format!("{value:.2e}") }
}
