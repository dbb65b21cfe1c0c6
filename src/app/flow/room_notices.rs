//! Notices about what a room has done without the player's asking: a new host, a slot given, or a slot taken.

use crate::app::widgets::Ui;
use crate::net::room::{MemberId, Participation};
use crate::net::session::Session;

#[derive(Default)]
pub struct RoomNotices {
    /// The hosting player, who is `None` in a dedicated room, and the player's own part, as last seen.
    last: Option<(Option<MemberId>, Participation)>,
}

impl RoomNotices {
    pub fn update(&mut self, session: &Session, is_in_match: bool, ui: &mut Ui) {
        let (Some(me), host) = (session.me(), session.room().hosting_player()) else { return };
        let Some((last_host, last_part)) = self.last.replace((host.map(|it| it.id), me.participation)) else { return };
        if let Some(host) = host.filter(|host| Some(host.id) != last_host) {
            let key = if host.id == me.id { "handover-to-you" } else { "handover-to-other" };
            ui.notify(ui.strings.format(key, &[("name", host.name.as_str().into())]));
        }
        match (last_part, me.participation) {
            (Participation::Plays, Participation::Idles) => ui.notify(ui.strings.get("room-idled")),
            (Participation::Waits, Participation::Plays) if is_in_match => ui.notify(ui.strings.get("room-your-turn")),
            _ => {}
        }
    }
}
