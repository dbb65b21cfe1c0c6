//! Checks that a frame's text fits: nothing cut, off the screen or overlapping.

use shoalfire::view::paint::Painter;

/// Every language that the game ships, with English last.
pub const LANGUAGES: [&str; 4] = ["es", "ru", "zh", "en"];

/// Describes each line of this frame's text that was cut, left the screen, or overlaps another.
pub fn text_faults(painter: &Painter) -> Vec<String> {
    let (lines, mut found) = (Vec::from_iter(painter.painted_lines()), Vec::new());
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
