//! The map and scenario files of the Moving AI Lab's pathfinding benchmarks.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::IVec2;

use super::BitGrid;
use crate::engine::content::ContentError;

/// The largest file that is read, which is several times the largest published map.
const MAX_FILE_BYTES: usize = 32 << 20;

/// One line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScenarioQuery {
    /// A cell inside the map, but perhaps blocked.
    pub start: IVec2,
    /// A cell inside the map, but perhaps blocked.
    pub goal: IVec2,
    /// The length of the shortest path, in cells, as the file gives it.
    pub optimal: f64,
}

/// Reads a map and a scenario for it.
pub fn load(map: &Path, scenario: &Path) -> Result<(BitGrid, Vec<ScenarioQuery>), ContentError> {
    let read = |path: &Path| {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(length) if length > MAX_FILE_BYTES => {
                Err(ContentError::in_file(&name, format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)))
            }
            Ok(_) => Ok((String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned(), name)),
            Err(error) => Err(ContentError::in_file(&name, format!("cannot read it: {error}"))),
        }
    };
    let grid = read(map).and_then(|(text, name)| parse_map(&name, &text))?;
    let queries = read(scenario).and_then(|(text, name)| parse_scenario(&name, &text, &grid))?;
    Ok((grid, queries))
}

/// The length in cells of a path of straight and diagonal runs.
pub fn path_length(path: &[IVec2]) -> f64 {
    path.windows(2).map(|run| (run[1] - run[0]).as_dvec2().length()).sum()
}

/// Parses a map: four lines of header, then the rows. `.`, `G` and `S` are open, and all else is blocked.
pub fn parse_map(file: &str, text: &str) -> Result<BitGrid, ContentError> {
    let mut lines = text.lines().map(str::trim_end);
    let mut header = |line: u32, word: &str| match lines.next().and_then(|text| text.strip_prefix(word)) {
        Some(rest) => Ok(rest.trim()),
        None => Err(ContentError::at(file, line, format!("expected a line that begins with `{word}`"))),
    };
    header(1, "type")?;
    let mut side = |line: u32, word: &str| {
        let side = header(line, word)?.parse().ok().filter(|side| (1..=BitGrid::MAX_SIDE).contains(side));
        side.ok_or_else(|| {
            ContentError::at(file, line, format!("the {word} must be a number from 1 to {}", BitGrid::MAX_SIDE))
        })
    };
    let (height, width) = (side(2, "height")?, side(3, "width")?);
    header(4, "map")?;

    let mut rows = Vec::new();
    for (row, line) in lines.zip(5..) {
        let cause = match (rows.len() < height as usize, row.len()) {
            (true, _) if !row.is_ascii() => "a cell must be one ASCII character".to_owned(),
            (true, cells) if cells != width as usize => format!("this row has {cells} cells, but the width is {width}"),
            (false, 1..) => format!("there are more rows than the height of {height}"),
            _ => {
                rows.push(row.as_bytes());
                continue;
            }
        };
        return Err(ContentError::at(file, line, cause));
    }
    if rows.len() < height as usize {
        let cause = format!("the map ends after {} of its {height} rows", rows.len());
        return Err(ContentError::at(file, 5 + rows.len() as u32, cause));
    }
    Ok(BitGrid::new(IVec2::new(width, height), |cell| b".GS".contains(&rows[cell.y as usize][cell.x as usize])))
}

/// Parses a scenario: a version line, then for each query its bucket, map, width, height, start x and y, goal x and y,
/// and length.
pub fn parse_scenario(file: &str, text: &str, grid: &BitGrid) -> Result<Vec<ScenarioQuery>, ContentError> {
    let mut lines = text.lines().zip(1..);
    if !lines.next().is_some_and(|(first, _)| first.starts_with("version")) {
        return Err(ContentError::at(file, 1, "expected a line that begins with `version`"));
    }
    let queries = lines.filter(|(text, _)| !text.trim().is_empty());
    queries.map(|(text, line)| parse_query(text, grid).map_err(|cause| ContentError::at(file, line, cause))).collect()
}

fn parse_query(text: &str, grid: &BitGrid) -> Result<ScenarioQuery, String> {
    let fields = Vec::from_iter(text.split_whitespace());
    // The map's name may hold spaces, so fields count from the end.
    let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, optimal] = fields[..] else {
        return Err(format!("a query has 9 fields, but this has {}", fields.len()));
    };
    let whole = |field: &str| field.parse().map_err(|_| format!("`{}` is not a whole number", field.escape_debug()));
    let pair = |x, y| Ok::<_, String>(IVec2::new(whole(x)?, whole(y)?));
    let (stated, size) = (pair(width, height)?, grid.bounds().max + 1);
    if stated != size {
        return Err(format!("this is for a map of {}x{}, but the map is {}x{}", stated.x, stated.y, size.x, size.y));
    }
    let (start, goal) = (pair(start_x, start_y)?, pair(goal_x, goal_y)?);
    if let Some(end) = [start, goal].into_iter().find(|&end| !grid.bounds().contains(end)) {
        return Err(format!("{end} lies outside the map"));
    }
    let length = optimal.parse().ok().filter(|length: &f64| length.is_finite());
    Ok(ScenarioQuery {
        start,
        goal,
        optimal: length.ok_or_else(|| format!("`{}` is not a length", optimal.escape_debug()))?,
    })
}
