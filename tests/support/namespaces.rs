//! A virtual LAN of network namespaces: computers with their own addresses, whose broadcasts reach nothing else.
//!
//! Each namespace is held open by a process that ends with the test, so none is ever left behind.

use std::env;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::rerun::rerun_this_test;

/// How many separate networks a LAN has.
const NETWORKS: u8 = 3;

/// Switches for the networks 10.77.0.0/24 to 10.77.2.0/24, with no router between them.
pub struct VirtualLan {
    switch: Namespace,
}

/// One network namespace, which stands for a computer on a [`VirtualLan`].
pub struct Namespace {
    holder: Child,
    /// Without root, namespaces live inside a user namespace.
    is_unprivileged: bool,
}

impl VirtualLan {
    /// Builds the switches, for a test that has the prerequisite `netns`.
    pub fn start() -> Self {
        let build = |is_unprivileged: bool| {
            let mut unshare = Command::new("unshare");
            unshare.args(is_unprivileged.then_some("--map-root-user"));
            let switch = Namespace::create(unshare, is_unprivileged)?;
            let bridge = |network| switch.try_ip(&format!("link add br{network} up type bridge mcast_snooping 0"));
            (0..NETWORKS).all(|network| bridge(network).is_ok()).then_some(Self { switch })
        };
        build(false).or_else(|| build(true)).expect("this test needs network namespaces, with unshare, nsenter and ip")
    }

    /// Adds a computer with the address 10.77.NETWORK.NUMBER, on the interface ethNETWORK, for each of `networks`.
    pub fn add_computer(&self, number: u8, networks: &[u8]) -> Namespace {
        let namespace =
            Namespace::create(self.switch.command("unshare"), self.switch.is_unprivileged).expect("a namespace");
        self.connect(namespace, number, networks)
    }

    /// Adds a phone whose Wi-Fi, network 0, has no internet. So whatever names no interface leaves by mobile data, network 1.
    pub fn add_phone(&self, number: u8) -> Namespace {
        let phone = self.add_computer(number, &[0, 1]);
        phone.rename_interface("eth0", "wlan0");
        phone.rename_interface("eth1", "rmnet0");
        phone.ip_batch(
            "route add 10.77.0.0/24 dev wlan0 table 1021; route add default dev rmnet0 table 1022; \
         rule add pref 14000 iif lo oif wlan0 lookup 1021; rule add pref 14000 iif lo oif rmnet0 lookup 1022; \
         rule add pref 22000 iif lo lookup 1022; rule add pref 32000 unreachable",
        );
        phone
    }

    /// Slows what a computer receives on `network`, behind a queue of 0.3 s such as a cheap router has. Needs `tc`.
    pub fn limit_rate_to(&self, number: u8, network: u8, megabits: u32) {
        let rule = format!(
            "qdisc replace dev {} root tbf rate {megabits}mbit burst 3200 latency 300ms",
            port(number, network)
        );
        assert!(self.switch.command("tc").args(rule.split(' ')).status().unwrap().success(), "tc {rule}");
    }

    fn connect(&self, namespace: Namespace, number: u8, networks: &[u8]) -> Namespace {
        namespace.ip("link set lo up");
        // A namespace inherits the machine's reverse-path filter, which Android does not have.
        let no_filter = "for name in all default; do echo 0 >/proc/sys/net/ipv4/conf/$name/rp_filter; done";
        _ = namespace.command("sh").args(["-c", no_filter]).output();
        for &network in networks {
            let (port, holder, mac) = (port(number, network), namespace.holder.id(), mac(number, network));
            self.switch.ip(&format!("link add {port} type veth peer name eth{network} address {mac} netns {holder}"));
            self.switch.ip(&format!("link set {port} master br{network} up"));
            namespace.ip(&format!("address add 10.77.{network}.{number}/24 dev eth{network}"));
            namespace.ip(&format!("link set eth{network} up"));
        }
        namespace
    }

    /// Keeps broadcasts and multicasts on `network` from reaching a computer. That includes ARP, so see
    /// [`Namespace::add_arp_entry`].
    pub fn drop_broadcasts_to(&self, number: u8, network: u8) {
        self.switch
            .ip(&format!("link set {} type bridge_slave bcast_flood off mcast_flood off", port(number, network)));
    }
}

impl Namespace {
    /// A command that runs `program` in this namespace, as the very process that is spawned.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--target", &self.holder.id().to_string(), "--net"]);
        command.args(["--user", "--preserve-credentials"].iter().filter(|_| self.is_unprivileged)).arg(program);
        command
    }

    /// A command that runs the game in this namespace.
    pub fn shoalfire(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_shoalfire"))
    }

    /// Runs `ip` in this namespace, and panics if it fails.
    #[track_caller]
    pub fn ip(&self, arguments: &str) {
        if let Err(cause) = self.try_ip(arguments) {
            panic!("ip {arguments}: {cause}");
        }
    }

    /// Runs `ip` for each of `commands`, which semicolons separate.
    #[track_caller]
    pub fn ip_batch(&self, commands: &str) {
        for command in commands.split("; ") {
            self.ip(command);
        }
    }

    /// Renames an interface, which keeps its IPv4 addresses.
    pub fn rename_interface(&self, old: &str, new: &str) {
        self.ip_batch(&format!("link set {old} down; link set {old} name {new}; link set {new} up"));
    }

    /// Drops every datagram from outside that is not a reply, as a desktop's firewall does. Needs the prerequisite
    /// `firewall`.
    pub fn admit_only_replies(&self) {
        self.nft(
            "add table inet guard; add chain inet guard input { type filter hook input priority 0; }; \
             add rule inet guard input iifname != lo meta l4proto udp ct state != established drop",
        );
    }

    /// Undoes [`Namespace::admit_only_replies`].
    pub fn admit_everything(&self) {
        self.nft("delete table inet guard");
    }

    /// Starts the count that [`Namespace::counted_datagrams`] reads. Needs the prerequisite `firewall`.
    pub fn count_udp_leaving_by(&self, interface: &str) {
        self.nft(&format!(
            "add table inet tally; add chain inet tally output {{ type filter hook output priority 0; }}; \
             add rule inet tally output oifname {interface} meta l4proto udp counter"
        ));
    }

    pub fn counted_datagrams(&self) -> u32 {
        let listing = self.nft("list table inet tally");
        listing.split_whitespace().skip_while(|&word| word != "packets").nth(1).expect("a counter").parse().unwrap()
    }

    /// Adds another computer's hardware address to the ARP table, so that this one need not broadcast to ask.
    pub fn add_arp_entry(&self, number: u8, network: u8) {
        self.ip(&format!("neighbour add 10.77.{network}.{number} lladdr {} dev eth{network}", mac(number, network)));
    }

    fn nft(&self, commands: &str) -> String {
        // An ordinary user's path may lack the folder that holds nft.
        let path = format!("{}:/usr/sbin", env::var("PATH").unwrap_or_default());
        let output = self.command("nft").env("PATH", path).arg(commands).output().expect("nsenter starts");
        assert!(output.status.success(), "nft {commands}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn try_ip(&self, arguments: &str) -> Result<(), String> {
        let output = self.command("ip").args(arguments.split(' ')).output().map_err(|error| error.to_string())?;
        output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }

    /// Waits for the holder process to print a line from its new namespace. Entering it sooner would enter the real
    /// network.
    fn create(mut unshare: Command, is_unprivileged: bool) -> Option<Self> {
        unshare.args(["--net", "sh", "-c", "echo inside && exec cat"]);
        let holder = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let mut namespace = Self { holder, is_unprivileged };
        let greeting = BufReader::new(namespace.holder.stdout.take()?).lines().next()?.ok()?;
        (greeting == "inside").then_some(namespace)
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        _ = self.holder.kill();
        _ = self.holder.wait();
    }
}

/// Runs `test` where it may host and search without reaching a real network: in a child process, in a network
/// namespace of its own. The calling test must have the prerequisite `netns`.
pub fn on_a_private_network(test: impl FnOnce()) {
    const INSIDE: &str = "SHOALFIRE_TEST_ON_PRIVATE_NETWORK";
    if env::var_os(INSIDE).is_some() {
        test();
    } else {
        let lan = VirtualLan::start();
        let computer = lan.add_computer(1, &[0]);
        print!(
            "{}",
            rerun_this_test(computer.command(env::current_exe().unwrap()).arg("--show-output").env(INSIDE, "1"))
        );
    }
}

/// Like [`on_a_private_network`], for a test whose own sockets are those of the computer `number` on a new LAN. It is given
/// that LAN and its own namespace.
pub fn as_computer_on_a_lan(number: u8, networks: &[u8], test: impl FnOnce(&VirtualLan, &Namespace)) {
    on_a_private_network(|| {
        let holder = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let (own, lan) = (Namespace { holder, is_unprivileged: false }, VirtualLan::start());
        own.ip("link del eth0");
        test(&lan, &lan.connect(own, number, networks));
    });
}

fn port(number: u8, network: u8) -> String {
    format!("port{network}-{number}")
}

fn mac(number: u8, network: u8) -> String {
    format!("02:00:00:00:{network:02x}:{number:02x}")
}
