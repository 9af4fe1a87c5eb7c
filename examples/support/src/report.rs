use std::fmt::Display;
use std::path::Path;

use anyhow::Result;

use crate::{Chart, HeatMap, Sparkline, write_atomically};

const STYLE: &str = "\
body{font:16px/1.5 system-ui,sans-serif;color:#222;max-width:60rem;margin:2rem auto;padding:0 1rem}\
p,li,h1,h2,td:first-child{overflow-wrap:anywhere}\
h1+p{font-size:1.2rem;padding:.75rem 1rem;background:#f2f4f6;border-left:4px solid #222}\
svg{max-width:100%;height:auto}\
.table{overflow:auto;max-height:36rem;margin:1rem 0}\
.table svg{display:block;max-width:none}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums}\
th,td{padding:.25rem .75rem;border-bottom:1px solid #ddd;text-align:right}\
th{position:sticky;top:0;background:#fff;box-shadow:inset 0 -1px #222}\
td:first-child{min-width:6rem}\
th:first-child,td:first-child{text-align:left}";

/// A self-contained HTML page, built from top to bottom. All text given to it stays text.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    body: String,
}

impl Report {
    /// A page that opens with its title and its verdict: what was found, in plain words.
    /// Below that stands whatever [`read`](crate::read) has had to say about the run's tables.
    pub fn new(title: impl Display, verdict: impl Display) -> Self {
        let body = format!("{}\n{}", element("h1", &title), element("p", verdict));
        let mut page = Self { title: element("title", &title), body };
        let notes = crate::inputs::notes();
        if !notes.is_empty() {
            page.heading("About the input").list(notes);
        }
        page
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl Display) -> &mut Self {
        self.push(&element("h2", text))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Display) -> &mut Self {
        self.push(&element("p", text))
    }

    /// Adds a list with bullets.
    pub fn list(&mut self, items: impl IntoIterator<Item: Display>) -> &mut Self {
        self.push(&format!("<ul>{}</ul>", cells("li", items)))
    }

    /// Adds a table, its first column aligned left and the others right.
    pub fn table<R>(&mut self, header: &[&str], rows: impl IntoIterator<Item = R>) -> &mut Self
    where
        R: IntoIterator<Item: Display>,
    {
        self.push_table(header, rows.into_iter().map(|row| cells("td", row)))
    }

    /// Adds a table whose last column holds a sparkline.
    pub fn table_with_sparklines<R>(
        &mut self,
        header: &[&str],
        rows: impl IntoIterator<Item = (R, Sparkline)>,
    ) -> &mut Self
    where
        R: IntoIterator<Item: Display>,
    {
        let row =
            |(row, line): (R, Sparkline)| format!("{}<td>{}</td>", cells("td", row), line.svg());
        self.push_table(header, rows.into_iter().map(row))
    }

    fn push_table(&mut self, header: &[&str], rows: impl Iterator<Item = String>) -> &mut Self {
        let rows = std::iter::once(cells("th", header)).chain(rows);
        let rows: String = rows.map(|cells| format!("<tr>{cells}</tr>\n")).collect();
        self.push(&format!("<div class=\"table\"><table>\n{rows}</table></div>"))
    }

    /// Adds a chart.
    ///
    /// # Errors
    /// If it cannot be drawn.
    pub fn chart(&mut self, chart: &Chart) -> Result<&mut Self> {
        Ok(self.push(&chart.svg()?))
    }

    /// Adds a heat map. Two in a row stand side by side.
    ///
    /// # Errors
    /// If it cannot be drawn.
    pub fn heat_map(&mut self, map: &HeatMap) -> Result<&mut Self> {
        Ok(self.push(&map.svg()?))
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let Self { title, body } = self;
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             {title}\n<style>{STYLE}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
        )
    }

    /// Writes the page, wholly or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, self.html())
    }

    fn push(&mut self, html: &str) -> &mut Self {
        self.body.push('\n');
        self.body.push_str(html);
        self
    }
}

fn element(tag: &str, text: impl Display) -> String {
    format!("<{tag}>{}</{tag}>", html_escape::encode_quoted_attribute(&text.to_string()))
}

fn cells(tag: &str, texts: impl IntoIterator<Item: Display>) -> String {
    texts.into_iter().map(|text| element(tag, text)).collect()
}
