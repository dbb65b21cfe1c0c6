//! A room's web page: the room, the game to download, and the link that joins. It is one small file with no script.
//!
//! Every piece of text goes through [`escape`], since names come from players and messages may come from a mod.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::strings::{Strings, ENGLISH};
use crate::engine::content::Assets;
use crate::net::share::{OperatingSystem, PageVisit, PageWriter, SharedFile};
use crate::net::transport::ServerInfo;

/// The page in the languages of `assets`, which are read on the first visit.
pub fn page_writer(assets: Assets) -> PageWriter {
    let strings = LazyLock::new(move || {
        // A dedicated host needs no other text, and so runs with a mod whose strings are faulty.
        let strings = Strings::load(&assets).or_else(|_| Strings::load(&assets.without_folder()));
        Mutex::new(strings.expect("the built-in strings load"))
    });
    Arc::new(move |visit| {
        let mut strings = strings.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = visit.languages.iter().find_map(|tag| strings.best_match(tag));
        let code = wanted.map_or(ENGLISH, |language| language.code()).to_owned();
        strings.set_language(&code);
        page(visit, &strings)
    })
}

fn page(visit: &PageVisit, strings: &Strings) -> String {
    let is_own = |&&(file, _): &&(&SharedFile, u64)| file.system().is_some() && file.system() == visit.system;
    // An APK for x86-64 is only for emulators and Chromebooks.
    let own = visit.files.iter().filter(is_own).min_by_key(|(file, _)| file.name.ends_with("x86_64.apk"));
    format!(
        "<!doctype html>\n<html lang='{code}'><meta charset='utf-8'>\
         <meta name='viewport' content='width=device-width,initial-scale=1'><meta name='theme-color' content='#0a5586'>\
         <link rel='icon' href='data:,'><title>{name} · {game}</title>\n<style>{style}</style>\n\
         <main><header>{emblem}{game}</header><h1><bdi>{name}</bdi></h1>\n{room}\n{download}\n{join}\n{others}\n{languages}</main></html>\n",
        code = escape(strings.current().code()),
        name = escape(&visit.room.name),
        game = text(strings, "game-title"),
        style = include_str!("style.css"),
        emblem = include_str!("emblem.svg"),
        room = room_facts(visit.room, strings),
        download = download_step(visit, own.copied(), strings),
        join = join_step(visit, own.is_none(), strings),
        others = other_files(visit.files.iter().filter(|&file| Some(file) != own), strings),
        languages = language_switch(strings),
    )
}

fn room_facts(room: &ServerInfo, strings: &Strings) -> String {
    let facts = [
        Some(strings.title(&room.mode)),
        Some(strings.title(&room.level)),
        Some(strings.format("page-divers", &[("count", room.players.into())])),
        room.is_playing.then(|| strings.get("join-playing")),
        room.is_locked.then(|| strings.get("page-locked")),
    ];
    let facts = facts.into_iter().flatten().map(|fact| format!("<span>{}</span>", escape(&fact)));
    format!("<p class='room'>{}</p>", String::from_iter(facts))
}

/// Offers the file for the visitor's `own` system with the steps to install it, or says that there is none.
fn download_step(visit: &PageVisit, own: Option<(&SharedFile, u64)>, strings: &Strings) -> String {
    let about = |key, system: OperatingSystem| escape(&strings.format(key, &[("system", system.name().into())]));
    let body = match (visit.system, own) {
        (Some(system), Some((file, bytes))) => {
            let steps = install_steps(system).iter().map(|key| format!("<li>{}</li>", text(strings, key)));
            let link = file_link("button main", &about("page-download", system), (file, bytes), strings);
            format!("{link}<ul>{}</ul>", String::from_iter(steps))
        }
        _ if visit.files.is_empty() => format!("<p>{}</p>", text(strings, "page-no-files")),
        (Some(system), None) => format!("<p>{}</p>", about("page-no-file", system)),
        (None, _) => format!("<p>{}</p>", text(strings, "page-choose")),
    };
    format!("<section><h2><i>1</i>{}</h2>{body}</section>", text(strings, "page-get"))
}

fn install_steps(system: OperatingSystem) -> &'static [&'static str] {
    match system {
        OperatingSystem::Android => &["page-android-keep", "page-android-allow", "page-android-install"],
        OperatingSystem::Windows => &["page-windows-unpack", "page-windows-run", "page-windows-firewall"],
        OperatingSystem::MacOs => &["page-macos-unpack", "page-macos-open", "page-macos-allow"],
        OperatingSystem::Linux => &["page-linux-unpack", "page-linux-run", "page-linux-install"],
        OperatingSystem::Ios => &[],
    }
}

/// The link, on systems where the game takes links, and everywhere the address to type.
fn join_step(visit: &PageVisit, is_main_action: bool, strings: &Strings) -> String {
    let takes_links = matches!(visit.system, None | Some(OperatingSystem::Android | OperatingSystem::Linux));
    let (class, href) = (if is_main_action { "button main" } else { "button" }, escape(&visit.link.to_string()));
    let link = takes_links.then(|| format!("<a class='{class}' href=\"{href}\">{}</a>", text(strings, "page-open")));
    format!(
        "<section><h2><i>2</i>{}</h2>{}<p>{} <code>{}</code></p></section>",
        text(strings, "page-join"),
        link.unwrap_or_default(),
        text(strings, if takes_links { "page-or-type" } else { "page-type" }),
        escape(&visit.link.address()),
    )
}

fn other_files<'a>(files: impl Iterator<Item = &'a (&'a SharedFile, u64)>, strings: &Strings) -> String {
    let links = String::from_iter(files.map(|&(file, bytes)| {
        let label = file.system().map_or_else(|| text(strings, "page-file"), |system| system.name().to_owned());
        file_link("file", &label, (file, bytes), strings)
    }));
    match links.is_empty() {
        true => links,
        false => format!("<section><h2>{}</h2>{links}</section>", text(strings, "page-others")),
    }
}

/// `label` is HTML.
fn file_link(class: &str, label: &str, (file, bytes): (&SharedFile, u64), strings: &Strings) -> String {
    let megabytes = strings.decimal((bytes as f32 / 1e6).max(0.1), 1);
    let size = escape(&strings.format("page-size", &[("megabytes", megabytes.into())]));
    let (href, name) = (file.encoded_name(), escape(&file.name));
    format!("<a class='{class}' href=\"/{href}\">{label}<small><bdi>{name}</bdi> · {size}</small></a>")
}

fn language_switch(strings: &Strings) -> String {
    let choices = strings.languages().iter().map(|language| {
        let (code, name) = (escape(language.code()), escape(&language.name()));
        match language.code() == strings.current().code() {
            true => format!("<b>{name}</b>"),
            false => format!("<a lang='{code}' href=\"/?lang={code}\">{name}</a>"),
        }
    });
    format!("<nav>{}</nav>", String::from_iter(choices))
}

/// The message called `key`, as HTML.
fn text(strings: &Strings, key: &str) -> String {
    escape(&strings.get(key))
}

/// `text` as HTML, for an element or a quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}
