//! Accessors for the save files that hold one entry for the guest and one for each account.

/// Implements per-player look-up and deletion for `$save`, whose fields are `guest` and a list of `accounts`.
///
/// This is a macro, and not a generic type, because each file has its own name for the `$field` of an `$entry`.
macro_rules! by_player {
    ($save:ident, $entry:ident { $field:ident: $kept:ty }) => {
        impl $save {
            /// The player's entry, or `None` for an account that has saved nothing yet.
            pub(super) fn of(&self, player: &PlayerIdentity) -> Option<&$kept> {
                match player {
                    PlayerIdentity::Guest => Some(&self.guest),
                    PlayerIdentity::Account(name) => self.position(name).map(|index| &self.accounts[index].$field),
                }
            }

            pub(super) fn of_mut(&mut self, player: &PlayerIdentity) -> &mut $kept {
                let PlayerIdentity::Account(name) = player else { return &mut self.guest };
                let index = self.position(name).unwrap_or_else(|| {
                    self.accounts.push($entry { name: name.clone(), $field: Default::default() });
                    self.accounts.len() - 1
                });
                &mut self.accounts[index].$field
            }

            pub(super) fn delete(&mut self, name: &str) {
                self.accounts.retain(|account| !$crate::game::player_name::same(&account.name, name));
            }

            fn position(&self, wanted: &str) -> Option<usize> {
                self.accounts.iter().position(|account| $crate::game::player_name::same(&account.name, wanted))
            }
        }
    };
}

pub(super) use by_player;
