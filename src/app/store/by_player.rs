//! Saves that keep one thing for the guest, and one for each account.

/// Gives a `$save`, whose fields are `guest` and a list of `accounts`, its ways to a player's part.
///
/// It is a macro, and not a generic type, because each file has its own name for the `$field` of an `$entry`.
macro_rules! by_player {
    ($save:ident, $entry:ident { $field:ident: $kept:ty }) => {
        impl $save {
            /// `None` for an account that has had nothing kept yet.
            pub(super) fn of(&self, player: &Player) -> Option<&$kept> {
                match player {
                    Player::Guest => Some(&self.guest),
                    Player::Account(name) => self.position(name).map(|index| &self.accounts[index].$field),
                }
            }

            pub(super) fn of_mut(&mut self, player: &Player) -> &mut $kept {
                let Player::Account(name) = player else { return &mut self.guest };
                let index = self.position(name).unwrap_or_else(|| {
                    self.accounts.push($entry { name: name.clone(), $field: Default::default() });
                    self.accounts.len() - 1
                });
                &mut self.accounts[index].$field
            }

            pub(super) fn delete(&mut self, name: &str) {
                self.accounts.retain(|account| !$crate::engine::name::same(&account.name, name));
            }

            fn position(&self, wanted: &str) -> Option<usize> {
                self.accounts.iter().position(|account| $crate::engine::name::same(&account.name, wanted))
            }
        }
    };
}

pub(super) use by_player;
