//! The lobby and the recap of a crowded room, on the smallest screen.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::LazyLock;

use shoalfire::app::assets::AssetLibrary;
use shoalfire::app::screens::results::{self, MatchSummary};
use shoalfire::app::screens::room::lobby::{LobbyScreen, LobbyView};
use shoalfire::app::screens::room::recap::{AfterRecap, RecapScreen, RecapView};
use shoalfire::app::screens::room::{InvitationView, RoomView};
use shoalfire::app::store::{PlayerIdentity, Store};
use shoalfire::app::widgets::Ui;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::components::Team;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{EndReason, ModeState};
use shoalfire::net::room::{Member, MemberId, Participation, Room, RoomStage, Tally};
use shoalfire::view::hud::score_table::ScoreTable;

use crate::lan::playing;
use crate::other_screens::{assert_text_fits, frame, in_teams, scoreboard};
use crate::scene::test_ui;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, TestPhone};

static LIBRARY: LazyLock<AssetLibrary> = LazyLock::new(|| AssetLibrary::load(&built_in_assets()).unwrap());

/// A room of so many people after a deathmatch, whose ballot leads with `modes`.
pub fn room(people: u32, modes: &[&str]) -> Room {
    use Participation::{Plays, Waits, Watches};
    let member = |index: u32| Member {
        id: MemberId(index),
        name: format!("Magdalena {index}"),
        is_host: index == 0,
        is_ready: index % 2 == 1,
        participation: [Plays, Plays, Waits, Watches][index as usize % 4],
        ticket: index,
        vote: Some(index as usize % 3),
        handicap: index as u8 % 6 * 10,
        team: Team::ALL[index as usize % 2],
        tally: Tally { matches: 24, wins: 12 - index / 2, points: 2_400 },
        ..Member::default()
    };
    let mut scoreboard = scoreboard(ModeState::Deathmatch, Some(EndReason::ScoreReached), people.min(16) as u8);
    for (index, line) in (0..).zip(&mut scoreboard.lines) {
        (line.state.longest_hidden, line.state.longest_ambush, line.state.deaths) =
            (120 - index, 20 + index, 9 + index % 5);
    }
    let ballot = Vec::from_iter(modes.iter().map(|mode| MatchSetup { teams: true, ..MatchSetup::for_mode(mode) }));
    let setup = MatchSetup { teams: true, bots: 2, ..MatchSetup::for_mode("deathmatch") };
    Room {
        name: "Friday".to_owned(),
        setup,
        members: (0..people).map(member).collect(),
        ballot,
        scoreboard,
        ..Room::default()
    }
}

pub fn view_of(room: &Room, member: usize) -> RoomView<'_> {
    const ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 168, 178, 120)), 47_800);
    let invitation = InvitationView { addresses: &[ADDRESS], systems: &[] };
    RoomView { room, me: &room.members[member], chat: &[], has_teams: true, has_nickname: true, invitation }
}

fn show_lobby(ui: &mut Ui, room: &Room, member: usize) {
    LobbyScreen::default().show(
        ui,
        LobbyView {
            room_view: view_of(room, member),
            library: &LIBRARY,
            countdown: None,
            achievements: &LIBRARY.achievements(&PlayerIdentity::Guest, &Store::open(None)),
        },
    );
}

fn is_in_view(ui: &Ui, text: &str) -> bool {
    ui.painter.painted_lines().any(|line| line.text == text && line.area.size().y > 9.0)
}

#[test]
fn a_full_lobby_fits_and_counts_everyone_and_shows_six_at_once() {
    let rooms = [room(24, &[]), room(24, &["deathmatch", "survival", "salvage"]), room(4, &["duel", "hunt", "haul"])];
    (0..4).for_each(|member| assert_text_fits(&rooms, |ui, room| show_lobby(ui, room, member)));
    let mut ui = test_ui();
    (0..2).for_each(|_| frame(&mut ui, &[], |ui| show_lobby(ui, &rooms[0], 0)));
    assert!(is_in_view(&ui, "24 divers · 12 ready"));
    assert_eq!(ui.controls().filter(|(key, _, shown)| key.ends_with("_card") && shown.size().y >= 48.0).count(), 6);
}

#[test]
fn every_page_of_the_recap_fits() {
    let mut rooms =
        [room(24, &["deathmatch", "survival", "salvage"]), room(8, &[]), room(2, &["duel", "hunt", "haul"])];
    rooms[1].scoreboard = in_teams(rooms[1].scoreboard.clone());
    rooms[2].scoreboard.lines[0].state.revives = 12;
    rooms.iter_mut().for_each(|room| room.stage = RoomStage::Results);
    for page in [RecapScreen::Podium, RecapScreen::Scores, RecapScreen::Tally] {
        for (next, member) in [(AfterRecap::Vote(25.0), 0), (AfterRecap::Vote(25.0), 6), (AfterRecap::Closed("…"), 1)]
        {
            assert_text_fits(&rooms, |ui, room| {
                let room_view = view_of(room, member % room.members.len());
                let table = ScoreTable { scoreboard: &room.scoreboard, own_name: &room_view.me.name };
                { page }
                    .show(ui, RecapView { room_view, table, library: &LIBRARY, new_best: false, earned: None, next });
            });
        }
    }
}

#[test]
fn whatever_their_place_the_results_open_with_the_players_own_row_in_view() {
    let plain = scoreboard(ModeState::Deathmatch, Some(EndReason::TimeUp), 16);
    for scoreboard in [&plain, &in_teams(plain.clone())] {
        for line in &scoreboard.lines {
            let (mut ui, table) = (test_ui(), ScoreTable { scoreboard, own_name: &line.name });
            for _ in 0..2 {
                frame(&mut ui, &[], |ui| {
                    _ = results::show(
                        ui,
                        MatchSummary { table, upgrades: &[], new_best: false, earned: None, notes: None },
                    )
                });
            }
            let height = |name: &str| ui.painter.painted_lines().find(|it| it.text == name).map(|it| it.area.size().y);
            let whole = scoreboard.lines.iter().filter_map(|line| height(&line.name)).fold(0.0, f32::max);
            assert!(height(&line.name).is_some_and(|height| height > whole - 1.0), "{}", line.name);
        }
    }
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_guest_votes_renames_and_watches_and_the_host_adds_no_bots_by_picking_a_mode() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        host.back();
        ["pause-end", "pause-end"].into_iter().for_each(|key| host.tap(key));
        run_until(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
        run_for(&mut [&mut host, &mut guest], 0.6);
        let room = |phone: &TestPhone| phone.shell.room().unwrap().clone();
        let voted = room(&guest).ballot[1].clone();
        guest.tap("ballot_card");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
        assert_eq!(room(&host).setup, voted);

        ["own_card", "room-rename", "room-name"].into_iter().for_each(|key| guest.tap(key));
        guest.type_and_submit(&["Hopper"]);
        ["own_card", "room-watch"].into_iter().for_each(|key| guest.tap(key));
        run_until(&mut [&mut host, &mut guest], "a watcher", |phone| phone.shows("Hopper") && phone.shows("Watching"));
        guest.tap("lobby-ready");
        run_until(&mut [&mut host, &mut guest], "a player", |phone| !phone.shows("Watching"));

        host.tap("lobby-match");
        for _ in 0..6 {
            let before = room(&host).setup.mode;
            host.tap("setup-mode");
            run_until(&mut [&mut host, &mut guest], "another mode", |phone| room(phone).setup.mode != before);
            assert_eq!(room(&guest).setup.bots, 0);
            host.assert_text_fits();
        }
    });
}
