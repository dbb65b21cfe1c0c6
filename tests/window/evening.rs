//! An evening of six in real time, on real sockets: five bots in the test's process, and one real window.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Content;
use shoalfire::game::messages::Command;
use shoalfire::game::setup::MatchSetup;
use shoalfire::net::bot_session::BotSession;
use shoalfire::net::failover::Failover;
use shoalfire::net::host::HostOptions;
use shoalfire::net::level_cache::LevelCache;
use shoalfire::net::migration::HostDevice;
use shoalfire::net::room::{Participation, Room, RoomStage};
use shoalfire::net::session::{JoinRequest, Session};

use crate::support::namespaces::on_a_private_network;
use crate::support::window::VirtualDesktop;
use crate::TEST_ASSETS;

const IDLER: &str = "Idler";

struct Friend {
    name: &'static str,
    failover: Failover,
    bot: BotSession,
}

struct Evening {
    content: Arc<Content>,
    levels: LevelCache,
    desktop: VirtualDesktop,
    friends: Vec<Friend>,
    modes: BTreeSet<String>,
}

impl Evening {
    fn add(&mut self, name: &'static str, failover: Failover, session: Session) {
        let bot = BotSession::new(session, self.content.clone(), self.levels.clone(), self.friends.len() as u64);
        self.friends.push(Friend { name, failover, bot });
    }

    fn join(&mut self, name: &'static str) {
        let device = (name != IDLER).then_some(HostDevice::Computer);
        let session =
            Session::join("10.77.0.1", JoinRequest { device, ..JoinRequest::new(name, "") }, self.content.clone());
        self.add(name, Failover::new(self.levels.clone(), Default::default()), session);
        self.until(name, |room| room.members.iter().any(|member| member.name == name));
    }

    fn room(&self) -> &Room {
        self.friends[0].bot.session.room()
    }

    /// Runs everyone until each sees a room that is `done`.
    #[track_caller]
    fn until(&mut self, what: &str, done: impl Fn(&Room) -> bool) {
        self.run(what, |evening| evening.friends.iter().all(|friend| done(friend.bot.session.room())));
    }

    #[track_caller]
    fn run(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let (start, mut last) = (Instant::now(), Instant::now());
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "never reached {what}: {:?}", self.room());
            sleep(Duration::from_millis(16));
            let before = std::mem::replace(&mut last, Instant::now());
            let seconds = (last - before).as_secs_f32();
            for Friend { name, failover, bot } in &mut self.friends {
                match *name {
                    IDLER => idle(bot, &self.levels, seconds),
                    _ => bot.update(seconds).unwrap(),
                }
                failover.update(&mut bot.session, bot.client.as_ref());
            }
            // The window's player takes a step now and then, and so is no idler.
            let [was_walking, walks] = [before, last].map(|time| (time - start).as_secs() % 4 < 2);
            if walks != was_walking {
                self.desktop.xdotool(&[if walks { "keydown" } else { "keyup" }, "w"]);
            }
        }
    }

    /// Plays for at least `seconds` and until someone has scored, and has the hosting player end the match.
    fn finish_match(&mut self, seconds: u32) {
        self.run("a score", |evening| {
            let scoreboard = evening.friends[0].bot.scoreboard();
            let has_score = scoreboard.ticks > seconds * 60 && scoreboard.lines.iter().any(|line| line.state.score > 0);
            has_score || evening.room().stage == RoomStage::Results
        });
        self.modes.insert(self.room().setup.mode.clone());
        self.friends.iter_mut().for_each(|friend| friend.bot.session.stop());
        self.until("the results", |room| room.stage == RoomStage::Results);
    }
}

/// Loads each match and stands still in it. Unlike a bot, an idler never says that they are ready.
fn idle(BotSession { session, client, .. }: &mut BotSession, levels: &LevelCache, seconds: f32) {
    session.update(seconds);
    if let Some(level) = session.match_to_load().and_then(|setup| levels.ready(&setup.level)) {
        *client = session.enter_match(level);
    }
    if let Some(client) = client {
        client.update(seconds, |_, _| Command::default());
    }
}

#[test]
#[ignore = "takes three minutes, and needs Xvfb and network namespaces: see docs/testing.md"]
fn an_evening_of_six_with_a_real_window_ends_with_one_tally() {
    on_a_private_network(|| {
        let content =
            Arc::new(Content::load(&built_in_assets().with_folder(TEST_ASSETS[1].as_ref()).unwrap()).unwrap());
        let (levels, desktop) = (LevelCache::default(), VirtualDesktop::start());
        let mut evening =
            Evening { content: content.clone(), levels, desktop, friends: Vec::new(), modes: BTreeSet::new() };
        let (setup, level_cache) = (MatchSetup::for_mode("deathmatch"), evening.levels.clone());
        let options = HostOptions { setup, level_cache, seed: Some(1), ..HostOptions::default() };
        let (failover, session) = Failover::open_room(options, JoinRequest::new("Hana", ""), content).unwrap();
        evening.add("Hana", failover, session);
        evening.until("the room", |room| !room.members.is_empty());
        [IDLER, "Zoë", "深海"].into_iter().for_each(|name| evening.join(name));
        let arguments = ["--window", "480x270", "join", "10.77.0.1", "--name", "Wanda"];
        let mut game = evening.desktop.launch(&[&TEST_ASSETS[..], &arguments].concat(), &[]);
        evening.until("five", |room| room.members.len() == 5);
        evening.friends[0].bot.session.start();
        evening.until("the window", |room| room.members.iter().any(|it| it.name == "Wanda" && it.is_loaded));
        evening.until("the match", |room| room.stage == RoomStage::Playing);
        evening.join("Late");
        evening.finish_match(50);

        // The hosting player goes to the back of the queue, which leaves the idler at its front.
        let host = &mut evening.friends[0].bot.session;
        [true, false].into_iter().for_each(|watches| host.set_watching(watches));
        host.configure(MatchSetup::for_mode("duel")).unwrap();
        host.start();
        evening.until("the idler's bench", |room| room.members[1].participation == Participation::Idles);
        evening.finish_match(0);

        let voted = evening.room().ballot[1].clone();
        evening.friends[2..].iter_mut().for_each(|friend| friend.bot.session.vote(1));
        let shown = Instant::now();
        evening.run("the window's recap", |_| shown.elapsed() > Duration::from_secs(3));
        evening.desktop.keys("Tab Return");
        evening.until("four votes", |room| room.members.iter().filter(|member| member.vote == Some(1)).count() == 4);
        evening.friends.remove(0).failover.close();
        evening.until("the voted match", |room| room.stage == RoomStage::Playing && room.setup == voted);
        evening.finish_match(10);

        let tally = Vec::from_iter(evening.room().tally().iter().map(|line| {
            format!("tally: {} {} {} {}", line.tally.wins, line.tally.points, line.tally.matches, line.name)
        }));
        assert_eq!((evening.modes.len(), tally.len()), (3, 6), "{:?} {tally:#?}", evening.modes);
        let results = |room: &Room| Vec::from_iter(room.tally().iter().map(|line| (line.name.to_owned(), line.tally)));
        assert!(evening.friends.iter().all(|friend| results(friend.bot.session.room()) == results(evening.room())));
        game.wait_for(&format!("tally: after match {}", evening.room().match_id.0));
        tally.iter().for_each(|line| assert_eq!(game.wait_for("tally: "), *line));
        println!("{:?}\n{}", evening.modes, tally.join("\n"));
    });
}
