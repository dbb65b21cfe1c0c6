//! Proofreading a frame.

use shoalfire::view::paint::Painter;

/// Every language that the game ships, with English last.
pub const LANGUAGES: [&str; 4] = ["es", "ru", "zh", "en"];

/// Each line of this frame that was cut, left the screen, or lies on another.
pub fn misprints(painter: &Painter) -> Vec<String> {
    let (lines, mut found) = (Vec::from_iter(painter.lines()), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        if !line.fits {
            found.push(format!("no room for {:?}", line.text));
        }
        for other in &lines[..index] {
            if (line.area.max.min(other.area.max) - line.area.min.max(other.area.min)).min_element() > 0.5 {
                found.push(format!("{:?} lies on {:?}", line.text, other.text));
            }
        }
    }
    found
}
