//! Every prefix of every sample, and seeded mutations, either loads or is set aside.

use std::fs;

use shoalfire::app::store::{Player, Store, Trouble};
use shoalfire::engine::random::Random;

use crate::mutation::{mutate, within_caps};
use crate::samples::samples;
use crate::troubles;

/// Opens a folder in which the file `save` holds `bytes`, and returns what the player is told.
fn open(save: &str, bytes: &[u8]) -> Vec<Trouble> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(save), bytes).unwrap();
    let mut told = Vec::new();
    within_caps(save, 4 << 20, || {
        let mut store = Store::open(Some(folder.path()));
        store.records(&store.remembered().unwrap_or(Player::Guest));
        told = troubles(&mut store);
    });
    let kept = if told == [Trouble::Lost] { format!("{save}.damaged-1") } else { save.to_owned() };
    assert_eq!(fs::read(folder.path().join(kept)).unwrap(), bytes, "{save}: {told:?}");
    told
}

#[test]
fn every_prefix_of_every_stored_file_is_set_aside() {
    for (path, save) in samples() {
        let whole = fs::read(&path).unwrap();
        for length in 0..whole.trim_ascii_end().len() {
            assert_eq!(open(&save, &whole[..length]), [Trouble::Lost], "{length} bytes of {}", path.display());
        }
    }
}

#[test]
fn a_mutated_file_loads_or_is_kept_as_it_is() {
    let mut random = Random::new(1);
    for (path, save) in samples() {
        let whole = fs::read(path).unwrap();
        let told = Vec::from_iter((0..200).map(|_| open(&save, &mutate(&whole, &mut random))));
        assert!(told.iter().all(|told| matches!(told[..], [] | [Trouble::Lost | Trouble::Newer])), "{save}: {told:?}");
        assert!(told.contains(&vec![]) && told.contains(&vec![Trouble::Lost]), "{save}");
    }
}
