//! Writing SVG elements.

use animscript::studio::theme::{Ink, Theme};

use crate::cli::markup::escaped;

pub const FONT_SIZE: f64 = 12.0;

pub struct Svg {
    elements: Vec<String>,
    theme: Theme,
}

impl Svg {
    pub fn new(theme: Theme) -> Self {
        Self { elements: Vec::new(), theme }
    }

    /// `paint` holds attributes, such as those from [`Self::fill`].
    pub fn rect(&mut self, [left, right]: [f64; 2], [top, bottom]: [f64; 2], paint: &str) {
        let (width, height) = ((right - left).max(1.0), bottom - top);
        self.elements.push(format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" {paint}/>"#
        ));
    }

    pub fn path(&mut self, points: &[[f64; 2]], paint: &str) {
        let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.elements.push(format!(r#"<polyline points="{}" {paint}/>"#, points.join(" ")));
    }

    /// With its middle at the height of `y`.
    pub fn text(&mut self, text: &str, [x, y]: [f64; 2], ink: Ink, style: &str) {
        let (y, colour, text) = (y + FONT_SIZE / 3.0, ink.on(self.theme), escaped(text));
        self.elements
            .push(format!(r#"<text x="{x:.1}" y="{y:.1}" fill="{colour}" {style}>{text}</text>"#));
    }

    /// Gives the last element a tooltip.
    pub fn explain(&mut self, text: &str) {
        if let Some(element) = self.elements.last_mut() {
            *element = format!("<g><title>{}</title>{element}</g>", escaped(text));
        }
    }

    pub fn fill(&self, ink: Ink, opacity: f64) -> String {
        format!(r#"fill="{}" fill-opacity="{opacity}""#, ink.on(self.theme))
    }

    pub fn stroke(&self, ink: Ink, width: f64) -> String {
        format!(r#"fill="none" stroke="{}" stroke-width="{width}""#, ink.on(self.theme))
    }

    pub fn finish(self, title: &str, [width, height]: [f64; 2]) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="{FONT_SIZE}" stroke-linejoin="round">
<title>{}</title>
<rect width="100%" height="100%" {}/>
{}
</svg>
"#,
            escaped(title),
            self.fill(Ink::PANEL, 1.0),
            self.elements.join("\n"),
        )
    }
}
