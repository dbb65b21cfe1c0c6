//! The mark button: a tap marks, and a hold and a slide pick a phrase.

use shoalfire::app::mark_button::{Callout, MarkButton, MarkButtonUses};
use shoalfire::net::room::ChatPhrase;

use super::*;

const BOTH: MarkButtonUses = MarkButtonUses { marks: true, chats: true };

/// Sends each event a tenth of a second after the last. Returns the callouts, and whether a thumb turned the view.
fn callouts(uses: MarkButtonUses, events: &[InputEvent]) -> (Vec<Callout>, bool) {
    let (mut harness, mut button) = (ControlsHarness::new(), MarkButton::default());
    harness.input.set_captured(true);
    let said = events.iter().filter_map(|&event| {
        harness.frame(&[event]);
        button.read(&harness.input, &harness.settings, Some(&harness.placed), uses, 0.1)
    });
    (said.collect(), harness.controls.look != Vec2::ZERO)
}

#[test]
fn a_thumb_marks_with_a_tap_and_chats_with_a_slide_that_does_not_turn_the_view() {
    let at = ControlsHarness::new().centre_of(TouchButton::Mark);
    let (down, rest, slide) = (FingerDown(0, at), FingerMoved(0, at + 3.0), FingerMoved(0, at + Vec2::Y * 40.0));
    let help = Callout::Say(ChatPhrase::Help);
    for (uses, events, expected) in [
        (BOTH, &[down, FingerUp(0)][..], &[Callout::Mark][..]),
        (BOTH, &[down, rest, rest, FingerUp(0)], &[Callout::Mark]),
        (BOTH, &[down, slide, FingerUp(0)], &[help]),
        (BOTH, &[down, slide, rest, FingerUp(0)], &[]),
        (BOTH, &[down, slide, FingersCancelled, FingerUp(0)], &[]),
        (MarkButtonUses { marks: false, chats: true }, &[down, FingerUp(0), down, slide, FingerUp(0)], &[help]),
        (MarkButtonUses { marks: true, chats: false }, &[down, slide, FingerUp(0)], &[Callout::Mark]),
    ] {
        assert_eq!(callouts(uses, events), (expected.to_vec(), false), "{events:?}");
    }
}

#[test]
fn a_key_marks_even_while_the_mouse_aims_and_chats_once_it_is_held() {
    let (up, wait) = (MouseMoved(Vec2::NEG_Y * 90.0), MouseMoved(Vec2::ZERO));
    assert_eq!(callouts(BOTH, &[key(Key::E), up, KeyUp(Key::E)]).0, [Callout::Mark]);
    let held = [ButtonDown(MouseButton::Middle), wait, wait, wait, up, ButtonUp(MouseButton::Middle)];
    assert_eq!(callouts(BOTH, &held).0, [Callout::Say(ChatPhrase::FollowMe)]);
}
