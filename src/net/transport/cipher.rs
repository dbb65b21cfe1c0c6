//! The password-authenticated key exchange (SPAKE2), and datagram encryption (ChaCha20-Poly1305) with replay
//! protection.
//!
//! SPAKE2 gives both ends one fresh key if their passwords match. A recorded exchange is of no use for trying
//! passwords, or for replaying. A room without a password has the empty one.

use chacha20poly1305::aead::{Aead, KeyInit};
use chacha20poly1305::{ChaCha20Poly1305, Nonce};
use sha2::{Digest, Sha256};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use unicode_normalization::UnicodeNormalization;

/// One end's message in the key exchange.
pub type KeyShare = [u8; 33];
/// The authentication tag of an empty message, which only a holder of the key can make.
pub type KeyProof = [u8; 16];
/// Names one connection. Only its two ends know it, and neither can choose it.
pub type ChannelBinding = [u8; 32];

/// Which end of a connection this is. Both ends share a key, so this keeps their nonces apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Endpoint {
    Client,
    Host,
}

/// A key exchange that waits for the other end's share.
pub struct KeyExchange {
    endpoint: Endpoint,
    state: Spake2<Ed25519Group>,
    pub share: KeyShare,
}

impl KeyExchange {
    pub fn begin(endpoint: Endpoint, password: &str) -> Self {
        // Keyboards differ in whether they send an accented letter as one character or two.
        let password = Password::new(String::from_iter(password.nfc()));
        let (client, host) = (Identity::new(b"shoalfire client"), Identity::new(b"shoalfire host"));
        let (state, message) = match endpoint {
            Endpoint::Client => Spake2::start_a(&password, &client, &host),
            Endpoint::Host => Spake2::start_b(&password, &client, &host),
        };
        Self { endpoint, state, share: message.try_into().expect("a share is a side's letter and a point") }
    }

    /// Returns `None` if `share` is malformed. A wrong password shows only later, as a cipher that decrypts nothing.
    pub fn finish(self, share: &KeyShare) -> Option<PacketCipher> {
        let key = self.state.finish(share).ok()?;
        let cipher = ChaCha20Poly1305::new_from_slice(&key).ok()?;
        let binding = Sha256::new_with_prefix("shoalfire channel binding").chain_update(&key).finalize().into();
        Some(PacketCipher { cipher, binding, endpoint: self.endpoint, sent: 0, newest: 0, replay_window: 1 })
    }
}

/// Encrypts one end's datagrams, and decrypts each of the other end's at most once.
pub struct PacketCipher {
    cipher: ChaCha20Poly1305,
    pub binding: ChannelBinding,
    endpoint: Endpoint,
    /// The last counter used. Counter 0 is kept for the proof.
    sent: u32,
    /// The highest counter decrypted.
    newest: u32,
    /// Bit n says that counter `newest - n` has been decrypted. Anything older than the window is refused.
    replay_window: u128,
}

impl PacketCipher {
    /// The host's proof that it has the key. A client computes it too, to compare.
    pub fn proof(&self) -> Option<KeyProof> {
        self.cipher.encrypt(&nonce(Endpoint::Host, 0), &[][..]).ok()?.try_into().ok()
    }

    /// The counter that [`PacketCipher::encrypt`] uses next.
    pub fn next_counter(&self) -> u32 {
        self.sent.saturating_add(1)
    }

    /// Returns the counter and the ciphertext; `None` once counters run out, after two years of play.
    pub fn encrypt(&mut self, plaintext: &[u8]) -> Option<(u32, Vec<u8>)> {
        self.sent = self.sent.checked_add(1)?;
        Some((self.sent, self.cipher.encrypt(&nonce(self.endpoint, self.sent), plaintext).ok()?))
    }

    /// Returns `None` for a datagram that is forged, damaged, replayed or very late.
    pub fn decrypt(&mut self, counter: u32, ciphertext: &[u8]) -> Option<Vec<u8>> {
        let age = self.newest.checked_sub(counter);
        if age.is_some_and(|age| age >= u128::BITS || self.replay_window >> age & 1 == 1) {
            return None;
        }
        let sender = if self.endpoint == Endpoint::Host { Endpoint::Client } else { Endpoint::Host };
        let plaintext = self.cipher.decrypt(&nonce(sender, counter), ciphertext).ok()?;
        match age {
            Some(age) => self.replay_window |= 1 << age,
            None => {
                (self.replay_window, self.newest) =
                    (self.replay_window.unbounded_shl(counter - self.newest) | 1, counter)
            }
        }
        Some(plaintext)
    }

    /// Whether `counter` is the highest that has been decrypted.
    pub fn is_newest(&self, counter: u32) -> bool {
        counter == self.newest
    }
}

fn nonce(sender: Endpoint, counter: u32) -> Nonce {
    let mut nonce = [sender as u8; 12];
    nonce[..4].copy_from_slice(&counter.to_le_bytes());
    nonce.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(client_password: &str, host_password: &str) -> (PacketCipher, PacketCipher) {
        let (client, host) =
            (KeyExchange::begin(Endpoint::Client, client_password), KeyExchange::begin(Endpoint::Host, host_password));
        let (client_share, host_share) = (client.share, host.share);
        (client.finish(&host_share).unwrap(), host.finish(&client_share).unwrap())
    }

    #[test]
    fn only_the_same_password_gives_the_same_key() {
        let (client, host) = pair("Zoe\u{308}", "Zoë");
        assert_eq!(client.proof(), host.proof());
        assert_ne!(client.proof(), pair("Zoë", "Zoë").0.proof(), "each exchange has its own key");

        let (mut client, mut host) = pair("Zoe", "Zoë");
        assert_ne!(client.proof(), host.proof());
        let (counter, ciphertext) = client.encrypt(b"hello").unwrap();
        assert_eq!(host.decrypt(counter, &ciphertext), None);
    }

    #[test]
    fn a_datagram_decrypts_once_in_any_order_and_never_for_its_sender() {
        let (mut client, mut host) = pair("", "");
        let ciphertext = Vec::from_iter((0..=200).map(|byte| client.encrypt(&[byte]).unwrap()));
        let mut decrypt = |index: usize| host.decrypt(ciphertext[index].0, &ciphertext[index].1);
        assert_eq!([5, 3, 5, 3, 4].map(&mut decrypt), [Some(vec![5]), Some(vec![3]), None, None, Some(vec![4])]);
        assert_eq!([200, 73, 72, 5].map(&mut decrypt), [Some(vec![200]), Some(vec![73]), None, None]);
        assert_eq!(client.decrypt(ciphertext[0].0, &ciphertext[0].1), None);
    }
}
