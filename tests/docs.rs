//! The docs link into the code, so a file that moves must take its links with it.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = [root.to_owned(), root.join("docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    paths.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|kind| kind == "md")).collect()
}

/// The text and the target of each Markdown link that stays in the repository.
fn links(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let all = page
        .match_indices("](")
        .filter_map(|(middle, _)| Some((page[..middle].rsplit_once('[')?.1, page[middle + 2..].split_once(')')?.0)));
    all.filter(|(_, target)| !target.contains("://"))
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

/// Why a link leads nowhere, if it does. A link to code whose text is an item, such as `Client::update`, must lead to
/// the file that defines it.
fn fault(page: &Path, text: &str, target: &str) -> Option<&'static str> {
    let (file, section) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    if !path.exists() {
        return Some("there is no such file");
    }
    let source = fs::read_to_string(&path).unwrap_or_default();
    if !section.is_empty() && !source.lines().any(|line| line.starts_with('#') && anchor(line) == section) {
        return Some("there is no such heading");
    }
    let item = text.strip_prefix('`')?.strip_suffix('`')?.rsplit("::").next()?;
    let is_item = file.ends_with(".rs") && item.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_defined = ["fn", "struct", "enum", "trait", "type", "const"]
        .iter()
        .any(|kind| source.contains(&format!("{kind} {item}")));
    (is_item && !is_defined && !file.contains(item)).then_some("the file does not define that item")
}

#[test]
fn every_link_leads_to_its_file_its_heading_and_its_item() {
    let (mut count, mut faults) = (0, Vec::new());
    for page in pages() {
        for (text, target) in links(&fs::read_to_string(&page).unwrap()) {
            count += 1;
            faults
                .extend(fault(&page, text, target).map(|why| format!("{}: [{text}]({target}): {why}", page.display())));
        }
    }
    assert!(count > 100, "only {count} links were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
