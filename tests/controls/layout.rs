//! Where the touch controls lie, on any screen.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::store::ButtonPlacement;
use shoalfire::view::paint::{DisplayGeometry, Painter};

use super::*;

fn any_layout() -> impl Strategy<Value = TouchLayout> {
    let placement = (0.0_f32..1000.0, 0.0_f32..500.0, 48.0_f32..=128.0).prop_map(|(aside, up, size)| ButtonPlacement {
        aside,
        up,
        size,
    });
    let buttons = proptest::array::uniform15((placement, any::<bool>()));
    (buttons, any::<[bool; 2]>()).prop_map(|(buttons, [is_edited, left_handed])| {
        let mut layout = TouchLayout { left_handed, ..TouchLayout::default() };
        for (button, (placement, is_shown)) in TouchButton::ALL.into_iter().zip(buttons) {
            button.shown_mut(&mut layout).into_iter().for_each(|shown| *shown = is_shown);
            if is_edited {
                *button.placement_mut(&mut layout) = placement;
            }
        }
        layout
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn on_any_screen_every_control_is_48_dp_and_8_apart_and_clear_of_the_cutout(
        layout in any_layout(),
        aspect in 4.0_f32 / 3.0..=21.0 / 9.0,
        px_per_dp in 1.5_f32..=3.0,
        cutout_on_left: bool,
    ) {
        let (mut painter, cutout) = (Painter::default(), Vec2::X * 120.0);
        let insets_px = if cutout_on_left { [cutout, Vec2::ZERO] } else { [Vec2::ZERO, cutout] };
        let screen_px = Vec2::new(1080.0 * aspect, 1080.0);
        painter.display = DisplayGeometry { px_per_dp, insets_px };
        painter.begin(screen_px);
        let placed = PlacedLayout::new(&layout, painter.safe_area());
        let circles = Vec::from_iter(placed.buttons().map(|(_, circle)| circle).chain([placed.pause]));
        let is_hidden = |button: &&TouchButton| button.shown_mut(&mut { layout }).is_some_and(|shown| !*shown);
        prop_assert_eq!(circles.len(), TouchButton::ALL.len() + 1 - TouchButton::ALL.iter().filter(is_hidden).count());
        for (index, circle) in circles.iter().enumerate() {
            let [min_px, max_px] = [circle.bounds().min, circle.bounds().max].map(|corner| corner * painter.px_per_dp());
            prop_assert!(circle.radius >= 24.0);
            prop_assert!(min_px.cmpge(insets_px[0] - 0.01).all() && max_px.cmple(screen_px - insets_px[1] + 0.01).all());
            prop_assert!(circles[..index].iter().all(|other| other.distance(circle.center) - circle.radius > 7.99));
        }
    }
}

#[test]
fn the_mark_button_gives_way_to_a_layout_from_before_it() {
    let (default, mut old) = (TouchLayout::default(), TouchLayout::default());
    old.lure = default.mark;
    let [default, old] = [default, old].map(|layout| PlacedLayout::new(&layout, SCREEN));
    assert_eq!(old.circle(TouchButton::Lure), default.circle(TouchButton::Mark));
    assert_eq!(old.circle(TouchButton::Fire), default.circle(TouchButton::Fire));
    assert!(old.circle(TouchButton::Mark).center.distance(default.circle(TouchButton::Mark).center) < 64.0);
}
