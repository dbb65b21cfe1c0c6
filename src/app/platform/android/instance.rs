//! The process's one [`Activity`], which Java reports to and the frame thread reads.

use std::sync::LazyLock;

use super::java;
use crate::app::platform::Activity;

pub static ACTIVITY: LazyLock<Activity> = LazyLock::new(|| Activity::new(java::call));
