//! What a firefight of 8 divers and 40 machines costs on the network. It runs in simulated time, so the figures
//! do not depend on the hardware.

#[path = "../tests/lan/firefight.rs"]
pub mod firefight;
#[path = "../tests/lan/sim_network.rs"]
pub mod sim_network;
#[path = "../tests/lan/sim_room.rs"]
pub mod sim_room;

use firefight::TrafficCost;
use sim_network::LinkConditions;

const SECONDS: u32 = 120;

fn main() {
    println!("link      down B/s  busiest second  up B/s  snapshots/s  shots/s  machines");
    for (link, conditions) in [("clean", LinkConditions::default()), ("bad Wi-Fi", LinkConditions::BAD_WIFI)] {
        let TrafficCost { down, down_peak, up, snapshots, shots, machines } = firefight::measure(conditions, SECONDS);
        println!("{link:<9} {down:>8.0} {down_peak:>15} {up:>7.0} {snapshots:>12.1} {shots:>8.1} {machines:>9.1}");
    }
}
