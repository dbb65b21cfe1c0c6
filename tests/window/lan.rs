//! A real window in a LAN match, in a network namespace of its own.

use crate::support::namespaces::VirtualLan;
use crate::support::program::{BotReport, ChildProgram, HostReport, ReportedPlayer};
use crate::support::window::VirtualDesktop;
use crate::TEST_ASSETS;

const WINDOW: [&str; 2] = ["--window", "400x300"];

#[test]
#[cfg_attr(not(all(has = "xvfb", has = "netns")), ignore = "needs Xvfb and network namespaces; see tools/test")]
fn a_window_finds_a_host_through_the_menus_and_ends_with_the_same_scoreboard_as_the_bots() {
    let (lan, desktop) = (VirtualLan::start(), VirtualDesktop::start());
    let [server, first, second, laptop] = [1, 2, 3, 4].map(|number| lan.add_computer(number, &[0]));
    let run = |mut command: std::process::Command, arguments: &str| {
        command.args(TEST_ASSETS);
        ChildProgram::start(command, arguments)
    };
    let mut host = run(server.shoalfire(), "host --mode deathmatch --time-limit 20 --password kelp --json --verbose");
    host.listening_on();

    let mut game = desktop.launch_with(laptop.shoalfire(), &[WINDOW, TEST_ASSETS].concat(), &[]);
    game.wait_for("screen: login");
    desktop.type_text("Ada\n");
    game.wait_for("screen: menu");
    desktop.keys("Tab Tab Tab Tab Tab Tab Return");
    game.wait_for("join: found");
    desktop.keys("Return");
    game.wait_for("screen: password");
    desktop.type_text("kelp\n");
    game.wait_for("screen: lobby");
    desktop.keys("Return");

    let mut bots = [(&first, "Zoë"), (&second, "深海")].map(|(computer, name)| {
        run(computer.shoalfire(), &format!("join 10.77.0.1 --bot --password kelp --json --name {name}"))
    });
    game.wait_for("dive: at");
    desktop.xdotool(&["mousedown", "1"]);
    host.wait_for_line("Results");
    desktop.xdotool(&["mouseup", "1"]);
    host.signal("TERM");

    let authoritative = host.report::<HostReport>().players;
    assert_eq!(authoritative.len(), 3);
    assert!(
        authoritative.iter().any(|player| player.kills > 0)
            && authoritative.iter().any(|player| player.name == "Ada" && player.shots > 0),
        "{authoritative:?}"
    );
    for ReportedPlayer { name, score, kills, deaths, shots, hits } in &authoritative {
        assert_eq!(game.wait_for("score: "), format!("score: {score} {kills} {deaths} {shots} {hits} {name}"));
    }
    game.wait_for("screen: results");
    for bot in &mut bots {
        assert_eq!(bot.report::<BotReport>().players, authoritative);
    }
}

#[test]
#[cfg_attr(not(all(has = "xvfb", has = "netns")), ignore = "needs Xvfb and network namespaces; see tools/test")]
fn join_goes_straight_into_a_match() {
    let (lan, desktop) = (VirtualLan::start(), VirtualDesktop::start());
    let computer = lan.add_computer(1, &[0]);
    let mut command = computer.shoalfire();
    command.args(TEST_ASSETS);
    let mut host = ChildProgram::start(command, "host --bots 1 --password kelp --verbose");
    host.listening_on();
    let join = ["join", "localhost", "--name", "Ада", "--password", "kelp", "--touch"];
    let mut game = desktop.launch_with(computer.shoalfire(), &[&WINDOW[..], &TEST_ASSETS, &join].concat(), &[]);
    host.wait_for_line("Ада joined");
    game.wait_for("dive: wave 1");
}
