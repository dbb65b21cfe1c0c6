//! A room's web page and its downloads, on loopback.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shoalfire::engine::random::Random;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::net::host::{Host, HostOptions};
use shoalfire::net::lan::address::HostAddress;
use shoalfire::net::share::{release_files_near, JoinLink, SharedFile, Site};
use shoalfire::net::transport::{Connectionless, Datagram, ServerInfo, RECEIVE_BUFFER_BYTES};
use shoalfire::net::version::Version;
use shoalfire::view::web_page::page_writer;
use tempfile::TempDir;

use crate::sim_room::{host_options, CONTENT, RANGE, TEST_ASSETS};
use crate::support::http::{connect, get, noise, send, HttpReply, ANDROID};
use crate::support::program::{BotReport, ChildProgram};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const FILE_BYTES: usize = 100_000;

fn write_files(folder: &Path, names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| folder.join(name)).inspect(|path| fs::write(path, noise(FILE_BYTES)).unwrap()).collect()
}

/// A room with this name and password that shares files with these names, beside one that it does not share.
fn sharing(name: &str, password: &str, files: &[&str]) -> (Host, String, TempDir) {
    let (folder, ip) = (TempDir::new().unwrap(), Some(Ipv4Addr::LOCALHOST.into()));
    write_files(folder.path(), &["secret.txt"]);
    let files = SharedFile::from_paths(&write_files(folder.path(), files)).unwrap();
    let (name, password, port) = (name.to_owned(), password.to_owned(), free_port());
    let options = HostOptions { name, password, ip, port, ..host_options("quiet", &RANGE) };
    let mut host = Host::start(options, CONTENT.clone()).unwrap();
    host.share(Some(Site { files, page: page_writer(built_in_assets()) })).unwrap();
    let address = host.bound().to_string();
    (host, address, folder)
}

/// A port that the system has no TCP connection on.
fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn run(program: impl AsRef<Path>, arguments: &str) -> ChildProgram {
    ChildProgram::start(Command::new(program.as_ref()), &format!("--assets {TEST_ASSETS} {arguments}"))
}

fn shoalfire(arguments: &str) -> ChildProgram {
    run(env!("CARGO_BIN_EXE_shoalfire"), arguments)
}

fn host_command(port: u16, flags: &str) -> String {
    format!("host --bind 127.0.0.1 --port {port} --mode quiet --level range --verbose {flags}")
}

#[test]
fn each_visitor_is_offered_the_file_for_their_system_or_told_that_there_is_none() {
    let windows = "shoalfire-0.2.0-x86_64-pc-windows-gnu.zip";
    let (_host, address, _folder) = sharing("Friday", "", &["shoalfire-x86_64.apk", "shoalfire.apk", windows]);
    let page = |agent: &str| get(&address, "/", &[&format!("User-Agent: {agent}")]).text().to_owned();
    let android = page(ANDROID);
    assert!(
        android.contains("main' href=\"/shoalfire.apk\">Download for Android") && android.matches("<li>").count() == 3
    );
    assert!(android.contains(&format!("href=\"shoalfire://join/{address}\"")) && android.contains("<bdi>Friday<"));
    assert!(android.len() < 6_000 && !android.contains("<script") && !android.contains("http"), "{android}");
    let pc = page("Mozilla/5.0 (Windows NT 10.0; Win64; x64)");
    assert!(pc.contains(&format!("main' href=\"/{windows}\">Download for Windows")));
    assert!(pc.contains(&format!("<code>{address}</code>")));
    let iphone = page("Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)");
    assert!(iphone.contains("no copy of the game for iOS") && !iphone.contains("Download for"));
    for page in [android, pc, iphone, page("curl/8")] {
        assert_eq!(page.matches(".apk\">").count() + page.matches(".zip\">").count(), 3);
    }
}

#[test]
fn the_page_follows_the_browsers_languages_and_its_own_switch() {
    let (_host, address, _folder) = sharing("Friday", "kelp", &[]);
    for (path, accepted, code, words) in [
        ("/", "de-DE,de;q=0.9", "en", "Needs a password"),
        ("/", "de, en;q=0.3, es-MX;q=0.8", "es", "Consigue el juego"),
        ("/", "zh-CN,zh;q=0.9", "zh", "加入房间"),
        ("/", "ru;q=0, zh;q=NaN, ;;,*", "en", "no copy of the game to pass on"),
        ("/?lang=ru", "es", "ru", "Игроков: 0"),
        ("/?lang=%3Cb%3E", "es", "es", "href=\"/?lang=zh\""),
    ] {
        let page = get(&address, path, &[&format!("Accept-Language: {accepted}")]);
        let text = page.text();
        assert!(text.contains(&format!("<html lang='{code}'>")) && text.contains(words), "{path} {accepted}: {text}");
        assert!(!text.contains("kelp"));
    }
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_the_page_and_in_the_headers() {
    let file = "<img src=x>\"\r\nEvil: ё%2e.apk";
    let (_host, address, _folder) = sharing("<b x='\"&>", "", &[file]);
    let page = get(&address, "/", &[&format!("User-Agent: {ANDROID}")]);
    let text = page.text();
    assert!(
        text.contains("&lt;b x=&#39;&quot;&amp;&gt;") && !text.contains("<b x") && !text.contains("<img"),
        "{text}"
    );
    assert!(page.header("Content-Security-Policy").starts_with("default-src 'none'"));
    let href = text.split("main' href=\"").nth(1).unwrap().split('"').next().unwrap();
    let download = get(&address, href, &[]);
    assert!(download.body == noise(FILE_BYTES));
    assert_eq!(download.header("Content-Disposition"), format!("attachment; filename*=UTF-8''{}", &href[1..]));
    assert!(href.starts_with("/%3Cimg%20src%3Dx%3E%22%0D%0A"));
}

#[test]
fn a_download_can_be_resumed_until_its_file_changes() {
    let (_host, address, folder) = sharing("Friday", "", &["game.apk"]);
    let (whole, with) = (noise(FILE_BYTES), |headers: &[&str]| get(&address, "/game.apk", headers));
    let head = send(&address, b"HEAD /game.apk HTTP/1.0\r\n\r\n");
    assert_eq!((head.status, head.header("Content-Length"), head.body.len()), (200, "100000", 0));
    assert_eq!(head.header("Content-Type"), "application/vnd.android.package-archive");
    let [if_match, if_range] = ["If-Match", "If-Range"].map(|name| format!("{name}: {}", head.header("ETag")));
    for (range, first, last) in
        [("99000-", 99_000, 99_999), ("5-5", 5, 5), ("-10", 99_990, 99_999), ("7-999999", 7, 99_999)]
    {
        let part = with(&[&format!("Range: bytes={range}"), &if_match, &if_range]);
        assert_eq!((part.status, part.header("Content-Range")), (206, &*format!("bytes {first}-{last}/100000")));
        assert!(part.body == whole[first..=last]);
    }
    assert_eq!(with(&["Range: bytes=100000-"]).status, 416);
    assert!(["Range: bytes=0-1,5-9", "Range: fish"].iter().all(|range| with(&[range]).body == whole));

    fs::write(folder.path().join("game.apk"), "newer").unwrap();
    assert_eq!(with(&["Range: bytes=2-", &if_match]).status, 412);
    assert_eq!(with(&["Range: bytes=2-", &if_range]).text(), "newer");
    fs::remove_file(folder.path().join("game.apk")).unwrap();
    assert!(with(&[]).status == 404 && !get(&address, "/", &[]).text().contains("game.apk"));
}

#[test]
fn odd_paths_and_requests_are_refused() {
    let (_host, address, folder) = sharing("Friday", "", &["game.apk"]);
    let secret = folder.path().join("secret.txt").display().to_string();
    let paths =
        "/secret.txt /../secret.txt /game.apk/../secret.txt /%2e%2e%2fsecret.txt /./game.apk //game.apk game.apk \
        /game.apk/ /game.apk%00 /GAME.APK /%ff /..\\secret.txt *";
    for path in paths.split(' ').chain([secret.as_str(), &format!("/{secret}")]) {
        assert_eq!(get(&address, path, &[]).status, 404, "{path}");
    }
    for (request, status) in [
        ("POST /game.apk HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\nbody".to_owned(), 405),
        ("\x16\x03\x01\x02\0".to_owned(), 400),
        ("GET / HTTP/9\r\n\r\n".to_owned(), 400),
        (format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(20_000)), 431),
        (format!("GET / HTTP/1.1\r\n{}\r\n", "A: b\r\n".repeat(100)), 431),
        ("GET /game.apk HTTP/1.1\r\nHost: rebound.example:47800\r\n\r\n".to_owned(), 421),
        ("GET / HTTP/1.1\r\nHost: \"><b>\r\n\r\n".to_owned(), 421),
        ("GET / HTTP/1.1\r\nHost: den-pc.local:47800\r\n\r\n".to_owned(), 200),
    ] {
        assert_eq!(send(&address, request.as_bytes()).status, status, "{:.60}", request);
    }
}

#[test]
fn a_request_may_come_in_pieces() {
    let (_host, address, _folder) = sharing("Friday", "", &["game.apk"]);
    let mut stream = connect(&address);
    for piece in ["GET /ga", "me.apk HTTP/1.0\r\n", "\r\n"] {
        stream.write_all(piece.as_bytes()).unwrap();
        thread::sleep(Duration::from_millis(150));
    }
    assert!(HttpReply::read(stream).body == noise(FILE_BYTES));
}

#[test]
fn any_damaged_request_gets_an_answer() {
    let (_host, address, _folder) = sharing("Friday", "", &["a"]);
    let mut random = Random::new(1);
    let requests = ["/?lang=ru&x HTTP/1.1\r\nAccept-Language: es-MX;q=0.5,zh", "/%61 HTTP/1.1\r\nRange: bytes=10-20"];
    for round in 0..40 {
        let open = |_| {
            let mut bytes = format!("GET {}\r\nHost: [::1]:80", requests[round % 2]).into_bytes();
            let (index, byte) = (random.bits() as usize % bytes.len(), random.bits() as u8);
            bytes[index] = byte;
            let mut stream = connect(&address);
            stream.write_all(&[&bytes[..], b"\r\n\r\n"].concat()).unwrap();
            stream
        };
        for reply in Vec::from_iter((0..6).map(open)).into_iter().map(HttpReply::read) {
            assert_eq!(reply.header("Content-Length"), reply.body.len().to_string());
        }
    }
}

#[test]
fn idle_and_slow_connections_are_ended_and_keep_nobody_out_while_the_match_goes_on() {
    let folder = TempDir::new().unwrap();
    let file = write_files(folder.path(), &["game.apk"]).remove(0);
    let mut host = shoalfire(&host_command(free_port(), &format!("--bots 1 --share {}", file.display())));
    let address = host.listening_on();
    assert_eq!(host.wait_for_line("sharing"), format!("sharing game.apk at http://{address}/"));
    let mut bot = shoalfire(&format!("join {address} --bot --json"));
    host.wait_for_line("Playing");

    let idle = Vec::from_iter((0..100).map(|_| connect(&address)));
    assert!(get(&address, "/game.apk", &[]).body == noise(FILE_BYTES));
    assert!(get(&address, "/", &[]).text().contains("<span>1 diver</span><span>In the match"));
    let (mut slow, start) = (connect(&address), Instant::now());
    let reader = slow.try_clone().unwrap();
    let slow_reply = thread::spawn(move || HttpReply::read(reader));
    slow.write_all(b"GET /").unwrap();
    while !slow_reply.is_finished() && start.elapsed() < Duration::from_secs(25) {
        _ = slow.write_all(b"a");
        thread::sleep(Duration::from_millis(100));
    }
    assert!(slow_reply.is_finished(), "a request that trickles in must not put off its time-out");
    assert_eq!(slow_reply.join().unwrap().status, 408);
    let statuses = Vec::from_iter(idle.into_iter().map(|stream| HttpReply::read(stream).status));
    assert!(statuses[..92].iter().all(|&status| status == 503) && statuses[99] == 408, "{statuses:?}");

    bot.signal("TERM");
    let report: BotReport = bot.report();
    assert!(report.reconnects == 0 && report.players.len() == 2, "{report:?}");
}

#[test]
fn a_visitor_who_reads_nothing_holds_only_eight_connections() {
    let (_host, address, folder) = sharing("Friday", "", &["game.apk"]);
    fs::File::create(folder.path().join("game.apk")).unwrap().set_len(1 << 30).unwrap();
    let start_download = |_| {
        let mut stream = connect(&address);
        stream.write_all(b"GET /game.apk HTTP/1.0\r\n\r\n").unwrap();
        stream.peek(&mut [0]).unwrap();
        stream
    };
    let _stalled = Vec::from_iter((0..8).map(start_download));
    assert_eq!(HttpReply::read(connect(&address)).status, 503);
}

#[test]
fn the_port_is_open_only_while_the_room_shares() {
    let (mut host, address, _folder) = sharing("Friday", "", &[]);
    assert_eq!(get(&address, "/", &[]).status, 200);
    host.share(None).unwrap();
    assert!(TcpStream::connect(&address).is_err());
    host.share(Some(Site { files: Vec::new(), page: page_writer(built_in_assets()) })).unwrap();
    assert_eq!(get(&address, "/", &[]).status, 200);
    host.close();
    assert!(TcpStream::connect(&address).is_err());
}

#[test]
fn a_busy_tcp_port_costs_the_room_only_its_page() {
    let (squatter, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), TempDir::new().unwrap());
    let share = format!("--share {}", write_files(folder.path(), &["game.apk"])[0].display());
    let mut host = shoalfire(&host_command(squatter.local_addr().unwrap().port(), &share));
    assert!(host.wait_for_line("nothing is shared").contains(&squatter.local_addr().unwrap().port().to_string()));
    let _bot = shoalfire(&format!("join {} --bot", squatter.local_addr().unwrap()));
    host.wait_for_line(" joined from ");
}

#[test]
fn a_file_that_cannot_be_shared_stops_the_command_and_is_named() {
    let (folder, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let [first, second] = [&folder, &other].map(|folder| write_files(folder.path(), &["game.apk"]).remove(0));
    for (path, cause) in [
        (&folder.path().join("lost.apk"), "os error 2"),
        (&other.path().into(), "not an ordinary file"),
        (&second, "same name"),
    ] {
        let failure =
            shoalfire(&host_command(0, &format!("--share {} --share {}", first.display(), path.display()))).failure();
        assert!(failure.contains(&format!("cannot share {path:?}")) && failure.contains(cause), "{failure}");
    }
}

#[test]
#[cfg(unix)]
fn only_this_releases_own_files_are_found_beside_the_program() {
    let folder = TempDir::new().unwrap();
    let ours =
        ["-aarch64-apple-darwin.tar.gz", "-x86_64-pc-windows-gnu.zip", "-x86_64-unknown-linux-gnu.tar.gz", ".apk"];
    let mut ours = Vec::from_iter(ours.map(|ending| format!("shoalfire-{VERSION}{ending}")));
    ours.push("shoalfire.apk".to_owned());
    let others = format!(
        "bank.apk taxes.zip shoalfire-0.0.9.apk shoalfire-saves.zip shoalfire.apk.part shoalfire-{VERSION}-notes.zip \
         shoalfire-{VERSION}1.apk shoalfire-{VERSION}-x86_64-my-windows-backup.zip my-shoalfire.apk shoalfire.txt"
    );
    write_files(folder.path(), &Vec::from_iter(ours.iter().map(String::as_str).chain(others.split(' '))));
    std::os::unix::fs::symlink("taxes.zip", folder.path().join("shoalfire-x86_64.apk")).unwrap();
    let found =
        |program| Vec::from_iter(release_files_near(&folder.path().join(program)).into_iter().map(|it| it.name));
    for program in ["shoalfire.exe", "bin/shoalfire", "Shoalfire.app/Contents/MacOS/shoalfire"] {
        assert_eq!(found(program), ours, "{program}");
    }
    assert!(found("games/shoalfire").is_empty());
}

#[test]
fn a_dedicated_host_opens_its_port_only_with_a_file_to_offer() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("shoalfire{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(env!("CARGO_BIN_EXE_shoalfire"), &program).unwrap();
    let download = |flags| {
        let mut host = run(&program, &host_command(free_port(), flags));
        let address = host.listening_on();
        TcpStream::connect(&address).is_ok().then(|| get(&address, "/shoalfire.apk", &[]).body.len())
    };
    assert_eq!(download(""), None);
    write_files(folder.path(), &["shoalfire.apk"]);
    assert_eq!([download(""), download("--no-share")], [Some(FILE_BYTES), None]);
}

#[test]
fn someone_with_another_release_is_told_of_the_hosts_page_if_it_has_one() {
    for has_page in [true, false] {
        let host = UdpSocket::bind("127.0.0.1:0").unwrap();
        host.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let (address, mut buffer) = (host.local_addr().unwrap(), [0; RECEIVE_BUFFER_BYTES]);
        let mut guest = shoalfire(&format!("join {address} --bot"));
        let (length, sender) = host.recv_from(&mut buffer).unwrap();
        let Ok(Datagram::Plaintext(Connectionless::InfoRequest { nonce })) = Datagram::decode(&buffer[..length]) else {
            panic!("a guest begins by asking for the room's info");
        };
        let version = Version { release: "9.0.0".to_owned(), protocol: 99, content: 0 };
        let info = ServerInfo { version, has_page, ..ServerInfo::default() };
        host.send_to(&Connectionless::InfoResponse { nonce, cookie: 0, info }.encode(), sender).unwrap();
        let failure = guest.failure();
        assert!(
            failure.contains("9.0.0") && failure.ends_with(&format!("at http://{address}/")) == has_page,
            "{failure}"
        );
    }
}

#[test]
fn word_of_a_page_only_adds_to_the_end_of_a_rooms_info() {
    // These counts leave the message ending at every even bit of a byte.
    for (players, max_players) in (0..40).flat_map(|players| [(players, 2), (players, 16)]) {
        let response = |has_page| {
            let info = ServerInfo { players, max_players, has_page, ..ServerInfo::default() };
            Connectionless::InfoResponse { nonce: 1, cookie: 2, info }
        };
        let [without, with] = [false, true].map(|has_page| response(has_page).encode());
        assert!(without.iter().zip(&with).all(|(old, new)| old & new == *old) && with.len() <= without.len() + 1);
        assert_eq!(Datagram::decode(&without), Ok(Datagram::Plaintext(response(false))));
        assert_eq!(Datagram::decode(&with), Ok(Datagram::Plaintext(response(true))));
    }
}

#[test]
fn a_link_gives_an_address_and_nothing_else() {
    let address = |link: &str| JoinLink::parse(link).map(|link| link.address());
    for (link, expected) in [
        ("shoalfire://join/192.168.1.20:47800", "192.168.1.20"),
        ("SHOALFIRE://Join/192.168.1.20:5000/?password=kelp&ready=1#x", "192.168.1.20:5000"),
        ("shoalfire://join/%5Bfd00::2%5D:47801", "[fd00::2]:47801"),
        ("shoalfire://join/den-pc.local", "den-pc.local:47800"),
    ] {
        assert_eq!(address(link).as_deref(), Some(expected), "{link}");
    }
    let refused =
        ["", "kelp@10.0.0.1", "10.0.0.1/host", "10.0.0.1%20--bot", "１0.0.0.1", "10.0.0.1:0", "224.0.0.1", "a%0Ab"];
    for rest in refused.into_iter().chain([format!("a?{}", "b".repeat(600)).as_str()]) {
        assert_eq!(address(&format!("shoalfire://join/{rest}")), None, "{rest}");
    }
    assert_eq!([address("shoalfire://host/10.0.0.1"), address("http://10.0.0.1/")], [None, None]);

    let mut usage = shoalfire("shoalfire://join/kelp@10.0.0.1");
    assert!(usage.wait() == Some(2) && usage.errors.concat().contains("expected a link like"), "{:?}", usage.errors);
}

proptest! {
    #![proptest_config(Config { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_link_is_refused_or_shown_as_the_address_that_it_joins(
        text in "(shoalfire://join/|shoalfire://joi.)([0-9a-f:.\\[\\]]|%5[BD]|%[0-9a-f]{2}|10\\.0\\.0\\.|[/?#@ é\u{202e}\n]){0,8}"
    ) {
        if let Some(link) = JoinLink::parse(&text) {
            prop_assert!(link.address().bytes().all(|byte| byte.is_ascii_graphic()));
            prop_assert_eq!(HostAddress::parse(&link.address()), Some(link.host().clone()));
            prop_assert_eq!(JoinLink::parse(&link.to_string()), Some(link));
        }
    }

    #[test]
    fn the_link_to_any_host_reads_back(ip: std::net::IpAddr, port in 1..=u16::MAX) {
        let address = std::net::SocketAddr::new(ip, port);
        let read = JoinLink::parse(&JoinLink::to_socket(address).to_string());
        prop_assert_eq!(read.map(|link| link.host().clone()), HostAddress::parse(&address.to_string()));
    }
}
