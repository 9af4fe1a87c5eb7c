use anyhow::Result;
use support::{Chart, HeatMap, Report};

#[test]
fn names_stay_text_everywhere() -> Result<()> {
    let name = "<script>&";
    let chart = Chart::new(name, name, name).line(name, [(0.0, 0.0), (1.0, 1.0)]);
    let map = HeatMap::new(name, (name, 0.0..1.0), (name, 0.0..1.0), |x, y| x * y);
    let mut report = Report::new(name, name);
    report.heading(name).paragraph(name).table(&[name], [[name]]).chart(&chart)?.heat_map(&map)?;
    let html = report.html();
    assert!(!html.contains("<script"));
    assert_eq!(html.matches("&lt;script&gt;&amp;").count(), 7 + 4 + 3);
    Ok(())
}

#[test]
fn awkward_data_still_draws() -> Result<()> {
    let cases: [&[f64]; 6] = [
        &[],
        &[3.0],
        &[f64::NAN, 1.0],
        &[f64::MIN, f64::MAX],
        &[0.0, 1e-300],
        &[1e17, 1e17 + 16.0],
    ];
    for values in cases {
        let points = || values.iter().map(|&value| (value, value));
        let chart = Chart::new("", "", "")
            .line("a", points())
            .scatter("b", points())
            .reference_level("c", 0.0);
        let range = values.first().copied().unwrap_or(1.0)..values.last().copied().unwrap_or(0.0);
        let map = HeatMap::new("", ("", range.clone()), ("", range.clone()), |_, _| range.start);
        for svg in [chart.svg()?, map.marker(range.start, range.end).svg()?] {
            assert!(svg.trim_end().ends_with("</svg>") && !svg.contains("NaN"), "{values:?}");
        }
    }
    Ok(())
}
