//! How a widget is recognised from one frame to the next.

/// A widget's identity: the message key of its label, and the hash of the enclosing `Ui::with_id` scopes.
pub(super) type WidgetId = (&'static str, u64);
