//! A real window in a LAN match, on a machine of its own.

use crate::support::namespaces::Lan;
use crate::support::program::{BotReport, HostReport, PlayerRow, Program};
use crate::support::window::Desktop;
use crate::COVE;

const WINDOW: [&str; 2] = ["--window", "400x300"];

#[test]
fn a_window_finds_a_host_through_the_menus_and_ends_with_the_same_scoreboard_as_the_bots() {
    let Some((lan, desktop)) = Lan::start().zip(Desktop::start()) else { return };
    let [server, first, second, laptop] = [1, 2, 3, 4].map(|number| lan.machine(number, &[0]));
    let run = |mut command: std::process::Command, arguments: &str| {
        command.args(COVE);
        Program::start(command, arguments)
    };
    let mut host = run(server.shoalfire(), "host --mode deathmatch --time-limit 20 --password kelp --json --verbose");
    host.listening_on();

    let mut game = desktop.launch_with(laptop.shoalfire(), &[WINDOW, COVE].concat(), &[]);
    game.wait_for("screen: login");
    desktop.keys("shift+Tab Return");
    game.wait_for("screen: menu");
    desktop.keys("Tab Tab Tab Tab Tab Tab Return");
    game.wait_for("join: found");
    desktop.keys("Return");
    game.wait_for("screen: password");
    desktop.type_text("kelp\n");
    game.wait_for("screen: lobby");
    desktop.keys("Return");

    let mut bots = [(&first, "Zoë"), (&second, "深海")].map(|(machine, name)| {
        run(machine.shoalfire(), &format!("join 10.77.0.1 --bot --password kelp --json --name {name}"))
    });
    game.wait_for("dive: at");
    desktop.xdotool(&["mousedown", "1"]);
    host.expect("Results");
    desktop.xdotool(&["mouseup", "1"]);
    host.signal("TERM");

    let truth = host.report::<HostReport>().players;
    assert_eq!(truth.len(), 3);
    assert!(
        truth.iter().any(|player| player.kills > 0)
            && truth.iter().any(|player| player.name == "Guest" && player.shots > 0),
        "{truth:?}"
    );
    for PlayerRow { name, score, kills, deaths, shots, hits } in &truth {
        assert_eq!(game.wait_for("score: "), format!("score: {score} {kills} {deaths} {shots} {hits} {name}"));
    }
    game.wait_for("screen: results");
    for bot in &mut bots {
        assert_eq!(bot.report::<BotReport>().players, truth);
    }
}

#[test]
fn join_goes_straight_into_a_match() {
    let Some((lan, desktop)) = Lan::start().zip(Desktop::start()) else { return };
    let machine = lan.machine(1, &[0]);
    let mut command = machine.shoalfire();
    command.args(COVE);
    let mut host = Program::start(command, "host --bots 1 --password kelp --verbose");
    host.listening_on();
    let join = ["join", "localhost", "--name", "Ада", "--password", "kelp", "--touch"];
    let mut game = desktop.launch_with(machine.shoalfire(), &[&WINDOW[..], &COVE, &join].concat(), &[]);
    host.expect("Ада joined");
    game.wait_for("dive: wave 1");
}
