//! The locker: the player's diver in the sea, beside shelves of suits, helmets and trails, and the challenges that
//! unlock them. Anything can be tried on. What is unlocked stays on.

mod cards;
pub mod earned;
mod entrance;

use glam::Vec2;

pub use entrance::entrance;

use crate::app::assets::AssetLibrary;
use crate::app::challenges::Achievements;
use crate::app::store::{PlayerIdentity, Store};
use crate::app::viewport::{Framing, MannequinPose};
use crate::app::widgets::{Icon, Ui, BODY, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::view::art::wardrobe::{outfit_of, Cosmetic, CosmeticKind};
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Fill, Rect};

/// The largest size of the panel, in dp.
const PANEL_SIZE: Vec2 = Vec2::new(600.0, 560.0);
/// How far a drag of one dp, and an arrow key, turn the diver, in radians.
const TURN_PER_DP: f32 = 0.014;
const TURN_PER_KEY: f32 = 0.5;
/// The diver starts in three-quarter view, turned towards the panel.
const FIRST_TURN: f32 = 0.2;

const PAGES: [(&str, Icon, LockerPage); 4] = [
    ("locker-suits", Icon::Suit, LockerPage::Shelf(CosmeticKind::Suit)),
    ("locker-helmets", Icon::Helmet, LockerPage::Shelf(CosmeticKind::Helmet)),
    ("locker-trails", Icon::Sparkles, LockerPage::Shelf(CosmeticKind::Trail)),
    ("locker-challenges", Icon::Trophy, LockerPage::Challenges),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum LockerPage {
    Shelf(CosmeticKind),
    Challenges,
}

pub struct LockerScreen {
    player: PlayerIdentity,
    page: LockerPage,
    /// The name of the cosmetic that is on the diver in place of what they wear, until the page changes.
    tried: Option<String>,
    /// The names of those that were new when the locker opened. They keep their mark for this visit.
    new: Vec<String>,
    turn: f32,
    pose: MannequinPose,
}

/// What the player has picked: a cosmetic, or the standard one of its kind.
type Pick<'a> = (CosmeticKind, Option<&'a Cosmetic>);

impl LockerScreen {
    /// Opens with any new reward on the diver. Without one, it opens at the challenges if `shows_challenges`.
    pub fn open(player: &PlayerIdentity, shows_challenges: bool, library: &AssetLibrary, store: &mut Store) -> Self {
        store.refresh_records();
        let achievements = library.achievements(player, store);
        let first_new = achievements.new_cosmetics().next();
        let usual_page = if shows_challenges { LockerPage::Challenges } else { PAGES[0].2 };
        Self {
            player: player.clone(),
            page: first_new.map_or(usual_page, |cosmetic| LockerPage::Shelf(cosmetic.kind())),
            tried: first_new.map(|cosmetic| cosmetic.name.clone()),
            new: achievements.new_cosmetics().map(|cosmetic| cosmetic.name.clone()).collect(),
            turn: FIRST_TURN,
            pose: MannequinPose { outfit: achievements.outfit(), across: -0.55, ..MannequinPose::default() },
        }
    }

    /// The diver, for the backdrop to show.
    pub fn mannequin(&self) -> MannequinPose {
        self.pose
    }

    /// Shows the screen, and saves what the player picks. Returns whether they have finished.
    pub fn show(&mut self, ui: &mut Ui, library: &AssetLibrary, store: &mut Store) -> bool {
        let screen = ui.begin_screen("locker");
        let achievements = library.achievements(&self.player, store);
        let margin = if ui.is_compact() { GAP } else { (screen.size().x * 0.04).round() };
        let mut stage = screen.inset(margin, margin.min(((screen.size().y - PANEL_SIZE.y) / 2.0).max(GAP)));
        let column = stage.cut_right((stage.size().x * 0.62).min(PANEL_SIZE.x));
        stage.cut_right(GAP);
        let corner = { ui.painter.screen() }.cut_top(stage.min.y + 130.0);
        ui.scrim(corner, Fill::vertical(corner, DUSK.fade(0.6), DUSK.fade(0.0)));

        let mut area = ui.panel(Rect::around(column.center(), column.size().min(PANEL_SIZE)));
        let tabs = area
            .cut_row(if ui.is_compact() { ROW_HEIGHT } else { 62.0 }, if ui.is_compact() { 10.0 } else { 2.0 * GAP });
        self.tabs(ui, tabs, &achievements);
        let page = PAGES.iter().position(|&(.., page)| page == self.page).unwrap_or(0);
        let pick = ui.slide("locker-title", page, |ui| match self.page {
            LockerPage::Shelf(kind) => self.shelf(ui, area, kind, &achievements, library),
            LockerPage::Challenges => self.challenges(ui, area, &achievements, library),
        });
        if let Some((kind, cosmetic)) = pick {
            self.tried = cosmetic.map(|cosmetic| cosmetic.name.clone());
            if cosmetic.is_none_or(|cosmetic| achievements.is_unlocked(cosmetic)) {
                achievements.wear(kind, cosmetic, &self.player, store);
            }
        }
        if let LockerPage::Shelf(kind) = self.page {
            achievements.mark_seen(kind, &self.player, store);
        }
        let is_done = header(ui, stage.cut_row(ROW_HEIGHT, GAP), &achievements) || ui.back_pressed();
        self.stage(ui, stage, &library.achievements(&self.player, store), library);
        is_done
    }

    fn tried<'a>(&self, library: &'a AssetLibrary) -> Option<&'a Cosmetic> {
        library.art.wardrobe.named(self.tried.as_ref()?)
    }

    fn tabs(&mut self, ui: &mut Ui, area: Rect, achievements: &Achievements) {
        for ((key, icon, page), tab) in PAGES.into_iter().zip(area.columns::<4>(GAP)) {
            if ui.icon_tab(key, icon, tab, page == self.page) && page != self.page {
                (self.page, self.tried) = (page, None);
            }
            if achievements.new_cosmetics().any(|cosmetic| page == LockerPage::Shelf(cosmetic.kind())) {
                cards::paint_new_mark(ui, tab.at(0.5, 0.2) + Vec2::X * 18.0);
            }
        }
    }

    /// A grid of the cosmetics of one kind, over a card about the one that is on the diver.
    fn shelf<'a>(
        &self,
        ui: &mut Ui,
        mut area: Rect,
        kind: CosmeticKind,
        achievements: &Achievements<'a>,
        library: &'a AssetLibrary,
    ) -> Option<Pick<'a>> {
        let (worn, items) = (achievements.worn(kind), achievements.shelf(kind));
        let (shown, card_height) = (self.tried(library).or(worn), cards::challenge_height(ui) + 8.0);
        cards::paint_details(ui, area.cut_bottom(card_height), (kind, shown), achievements, library);
        area.cut_bottom(if ui.is_compact() { GAP } else { 2.0 * GAP });

        // Two rows fill a phone's panel, and three a larger one.
        let rows_in_view = if ui.is_compact() { 2 } else { 3 };
        let most_columns = ((area.size().x + GAP) / (48.0 + GAP)) as usize;
        let columns = (items.len() + 1).div_ceil(rows_in_view).max(4).min(most_columns.max(1));
        let rows = (items.len() + 1).div_ceil(columns);
        let step = (area.size() + GAP) / Vec2::new(columns as f32, rows.clamp(2, rows_in_view) as f32);
        let step = step.with_y(step.y.clamp(48.0 + GAP, (step.x * 1.3).max(48.0 + GAP)));
        ui.scroll("shelf", area, rows as f32 * step.y - GAP, |ui, area| {
            let mut pick = None;
            for (index, item) in std::iter::once(None).chain(items.into_iter().map(Some)).enumerate() {
                let cell = Rect::new(
                    area.min + step * Vec2::new((index % columns) as f32, (index / columns) as f32),
                    step - GAP,
                );
                let look = cards::TileLook {
                    is_worn: item == worn,
                    is_shown: item == shown,
                    is_new: item.is_some_and(|cosmetic| self.new.contains(&cosmetic.name)),
                    lock: item.and_then(|cosmetic| achievements.source(cosmetic)).filter(|source| !source.is_done()),
                };
                if ui.with_id((kind as u8, index), |ui| cards::tile(ui, cell, (kind, item), look, library)) {
                    pick = Some((kind, item));
                }
            }
            pick
        })
    }

    /// Every challenge, those that are done last. Picking one picks its reward.
    fn challenges<'a>(
        &self,
        ui: &mut Ui,
        area: Rect,
        achievements: &Achievements<'a>,
        library: &'a AssetLibrary,
    ) -> Option<Pick<'a>> {
        let mut list = Vec::from_iter(achievements.challenges());
        list.sort_by_key(|progress| progress.is_done());
        let height = cards::challenge_height(ui);
        ui.scroll("challenges", area, list.len() as f32 * (height + GAP) - GAP, |ui, mut area| {
            let mut pick = None;
            for progress in list {
                let (row, reward) = (area.cut_row(height, GAP), library.art.wardrobe.named(&progress.challenge.reward));
                if ui.with_id(&progress.challenge.name, |ui| ui.card("challenge", row)) {
                    pick = reward.map(|cosmetic| (cosmetic.kind(), reward));
                }
                if ui.is_in_view(row) {
                    cards::paint_challenge(ui, row, progress, library);
                }
            }
            pick
        })
    }

    /// The part of the window in which the backdrop shows the diver. A drag or the arrow keys turn them.
    fn stage(&mut self, ui: &mut Ui, mut area: Rect, achievements: &Achievements, library: &AssetLibrary) {
        let pan = ui.pan_area("mannequin", area, false);
        self.turn += pan.dragged.x * TURN_PER_DP + pan.arrow.x * TURN_PER_KEY;
        let sway = 0.22 * (ui.screen_seconds() * 0.6).sin() * ui.painter.accessibility.motion_scale();
        let (tried, worn) = (self.tried(library), CosmeticKind::ALL.map(|kind| achievements.worn(kind)));
        let kind = match self.page {
            LockerPage::Shelf(kind) => Some(kind),
            LockerPage::Challenges => tried.map(Cosmetic::kind),
        };
        let outfit = outfit_of(worn.into_iter().flatten().chain(tried));
        self.pose = MannequinPose {
            outfit,
            framing: match kind {
                Some(CosmeticKind::Helmet) => Framing::Head,
                Some(CosmeticKind::Trail) if outfit.0[CosmeticKind::Trail as usize] != 0 => Framing::Running,
                _ => Framing::Whole,
            },
            turn: ui.ease_value("turn", self.turn) + sway,
            across: area.center().x / ui.painter.screen().size().x * 2.0 - 1.0,
        };
        let Some(tried) = tried.filter(|&tried| !worn.contains(&Some(tried))) else { return };
        let is_locked = !achievements.is_unlocked(tried);
        let text = ui.strings.get(if is_locked { "locker-trying" } else { "locker-new" });
        let style = BODY.size(14.0).bold().color(if is_locked { FOAM } else { ABYSS });
        let width = (ui.painter.measure(&text, style) + 50.0).min(area.size().x);
        let mut pill = Rect::around(area.cut_bottom(40.0).center(), Vec2::new(width, 30.0));
        ui.painter.rounded(pill, 15.0, if is_locked { ABYSS.fade(0.75) } else { AMBER });
        let (icon, color) = if is_locked { (Icon::Lock, AMBER) } else { (Icon::Sparkles, ABYSS) };
        icon.paint(pill.cut_left(34.0).at(0.58, 0.5), 14.0, color, &mut ui.painter);
        pill.cut_right(10.0);
        ui.painter.label(&text, pill, style);
    }
}

/// The way back, the title, and how many challenges are done. Returns whether the player is leaving.
fn header(ui: &mut Ui, mut area: Rect, achievements: &Achievements) -> bool {
    let back = area.cut_left(ROW_HEIGHT);
    let leaves = ui.card("loading-back", back);
    Icon::Back.paint(back.center(), 20.0, FOAM, &mut ui.painter);
    area.cut_left(12.0);
    let (done, all) = achievements.tally();
    ui.label("locker-title", area.cut_top(30.0), TITLE.size(if ui.is_compact() { 24.0 } else { 28.0 }).shadow());
    ui.painter.label(
        &ui.strings.format("locker-tally", &[("done", done.into()), ("all", all.into())]),
        area,
        SMALL.color(AMBER).align(Align::Left).shadow(),
    );
    leaves
}
