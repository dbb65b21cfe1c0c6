//! The slider of every sensitivity setting.

use crate::app::store::Settings;
use crate::app::widgets::{SliderScale, Ui};
use crate::view::paint::Rect;

pub fn sensitivity(ui: &mut Ui, key: &'static str, area: Rect, value: &mut f32) {
    let shown = ui.strings.format("unit-times", &[("value", ui.strings.decimal(*value, 2).into())]);
    ui.slider(key, area, value, &SliderScale::from_limits(Settings::SENSITIVITY, 0.05), &shown);
}
