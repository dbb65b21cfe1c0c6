//! Tests of a dive that need no screen.

use std::sync::{Arc, Mutex};

use super::*;
use crate::game::built_in::built_in_assets;
use crate::game::level::Level;
use crate::game::setup::MatchSetup;
use crate::game::state::Cover;
use crate::game::TICK_SECONDS;
use crate::net::link::{Delivery, Link, MemoryLink};
use crate::net::server::Server;

/// A link, and its generation.
impl Link for Arc<Mutex<(MemoryLink, u32)>> {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.lock().unwrap().0.send(delivery, message);
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.lock().unwrap().0.receive()
    }

    fn is_closed(&self) -> bool {
        false
    }

    fn generation(&self) -> u32 {
        self.lock().unwrap().1
    }
}

fn play(server: &mut Server, dive: &mut Dive) {
    for _ in 0..10 {
        server.tick();
        dive.update_client(TICK_SECONDS);
    }
}

#[test]
fn under_a_new_server_the_fish_find_its_schools_and_the_player_faces_as_a_fresh_diver_of_the_same_id_does() {
    let (library, setup) = (AssetLibrary::load(&built_in_assets()).unwrap(), MatchSetup::default());
    let (content, level) = (&library.content, Arc::new(Level::bake(&library.content, &setup.level, &|_| ()).unwrap()));
    let mut old = Server::new(setup.create_game(content, level.clone(), 1).unwrap(), 0, 1);
    let (near, far) = MemoryLink::pair();
    old.add_client("Ann", far);
    let link = Arc::new(Mutex::new((near, 0)));
    let fish = FishSimulation::new(100, &Cover::default(), content, &library.art, &level);
    let client = Client::new(link.clone(), content.clone(), level.clone());
    let mut dive = Dive::new(client, fish, library.clone(), Coaching::default());
    play(&mut old, &mut dive);
    let (id, facing) = (dive.client.body_id(), dive.controls.look);
    dive.controls.look += 0.5;
    play(&mut old, &mut dive);

    let from = dive.client.newest_scoreboard().unwrap();
    let mut new = Server::resume(setup.resume_game(content, level, 2, &from).unwrap(), 2, &from);
    let (near, far) = MemoryLink::pair();
    new.add_returning_client(&from.lines[0], far);
    *link.lock().unwrap() = (near, 1);
    play(&mut new, &mut dive);
    assert_eq!((dive.client.body_id(), dive.controls.look), (id, facing));
    let cover = &dive.client.interpolated().cover;
    assert_eq!(dive.scene.fish.flock().1.guides.len(), cover.schools.len());
}
