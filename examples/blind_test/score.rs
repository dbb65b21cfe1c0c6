//! Compares a judge's answers with the truth.

use std::fs;
use std::path::Path;

/// A runner is placed if the judge's pixel is within this many metres of their chest, at their distance.
const TOLERANCE: f32 = 2.0;

/// A frame with no answer, or with one that cannot be read, counts as wrong.
pub fn score(truth: &Path, answers: &Path) {
    let [truth, answers] = [truth, answers].map(|path| fs::read_to_string(path).expect("a file of answers"));
    let (mut hidden, mut placed) = (Vec::new(), Vec::new());
    for line in truth.lines() {
        let (frame, right) = line.split_once(' ').expect("a frame and its truth");
        let given = answers.lines().find_map(|line| line.trim().strip_prefix(frame)).unwrap_or_default();
        match (&numbers(right)[..], &numbers(given)[..]) {
            ([x, y, metres_a_pixel], given) => {
                let miss = match given {
                    [given_x, given_y] => (given_x - x).hypot(given_y - y) * metres_a_pixel,
                    _ => f32::INFINITY,
                };
                println!("{frame}: {miss:.1} m away");
                placed.push(miss <= TOLERANCE);
            }
            _ => {
                println!("{frame}: {right}, judged {}", given.trim());
                hidden.push(given.trim().eq_ignore_ascii_case(right));
            }
        }
    }
    for (question, marks) in [("Hidden or not", hidden), ("Runners placed", placed)] {
        println!("{question}: {} of {}", marks.iter().filter(|&&is_right| is_right).count(), marks.len());
    }
}

fn numbers(text: &str) -> Vec<f32> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
