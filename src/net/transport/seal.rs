//! A key from the room's password, and datagrams sealed with it.
//!
//! SPAKE2 gives both ends one fresh key if their passwords match. A recording of it is of no use for trying
//! passwords, or for playing back. A room without a password has the empty one.

use chacha20poly1305::aead::{Aead, KeyInit};
use chacha20poly1305::{ChaCha20Poly1305, Nonce};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use unicode_normalization::UnicodeNormalization;

/// One end's message in the key exchange.
pub type KeyShare = [u8; 33];
/// The tag of an empty message, which only a holder of the key can make.
pub type Proof = [u8; 16];

/// Which end this is. The two share a key, so this keeps their nonces apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Client,
    Host,
}

/// A key exchange that waits for the other end's share.
pub struct Exchange {
    side: Side,
    state: Spake2<Ed25519Group>,
    pub share: KeyShare,
}

impl Exchange {
    pub fn begin(side: Side, password: &str) -> Self {
        // Keyboards differ in whether they send an accented letter as one character or two.
        let password = Password::new(String::from_iter(password.nfc()));
        let (client, host) = (Identity::new(b"shoalfire client"), Identity::new(b"shoalfire host"));
        let (state, message) = match side {
            Side::Client => Spake2::start_a(&password, &client, &host),
            Side::Host => Spake2::start_b(&password, &client, &host),
        };
        Self { side, state, share: message.try_into().expect("a share is a side's letter and a point") }
    }

    /// Gives `None` if `share` is not one. A wrong password shows only later, as a seal that opens nothing.
    pub fn finish(self, share: &KeyShare) -> Option<Seal> {
        let cipher = ChaCha20Poly1305::new_from_slice(&self.state.finish(share).ok()?).ok()?;
        Some(Seal { cipher, side: self.side, sent: 0, newest: 0, seen: 1 })
    }
}

/// Encrypts one end's datagrams, and opens each of the other end's at most once.
pub struct Seal {
    cipher: ChaCha20Poly1305,
    side: Side,
    /// The last counter used. Counter 0 is kept for the proof.
    sent: u32,
    /// The highest counter opened.
    newest: u32,
    /// Bit n says that counter `newest - n` has been opened. Anything older is refused.
    seen: u128,
}

impl Seal {
    /// The host's proof. A client makes it too, to compare.
    pub fn proof(&self) -> Option<Proof> {
        self.cipher.encrypt(&nonce(Side::Host, 0), &[][..]).ok()?.try_into().ok()
    }

    /// Gives the counter and the sealed bytes, until counters run out after two years of play.
    pub fn close(&mut self, plain: &[u8]) -> Option<(u32, Vec<u8>)> {
        self.sent = self.sent.checked_add(1)?;
        Some((self.sent, self.cipher.encrypt(&nonce(self.side, self.sent), plain).ok()?))
    }

    /// Gives `None` for whatever is forged, damaged, replayed or very late.
    pub fn open(&mut self, counter: u32, sealed: &[u8]) -> Option<Vec<u8>> {
        let age = self.newest.checked_sub(counter);
        if age.is_some_and(|age| age >= u128::BITS || self.seen >> age & 1 == 1) {
            return None;
        }
        let sender = if self.side == Side::Host { Side::Client } else { Side::Host };
        let plain = self.cipher.decrypt(&nonce(sender, counter), sealed).ok()?;
        match age {
            Some(age) => self.seen |= 1 << age,
            None => (self.seen, self.newest) = (self.seen.unbounded_shl(counter - self.newest) | 1, counter),
        }
        Some(plain)
    }

    /// Whether no later datagram than this one has been opened.
    pub fn is_newest(&self, counter: u32) -> bool {
        counter == self.newest
    }
}

fn nonce(sender: Side, counter: u32) -> Nonce {
    let mut nonce = [sender as u8; 12];
    nonce[..4].copy_from_slice(&counter.to_le_bytes());
    nonce.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(client_password: &str, host_password: &str) -> (Seal, Seal) {
        let (client, host) =
            (Exchange::begin(Side::Client, client_password), Exchange::begin(Side::Host, host_password));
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
        let (counter, sealed) = client.close(b"hello").unwrap();
        assert_eq!(host.open(counter, &sealed), None);
    }

    #[test]
    fn a_datagram_opens_once_in_any_order_and_never_for_its_sender() {
        let (mut client, mut host) = pair("", "");
        let sealed = Vec::from_iter((0..=200).map(|byte| client.close(&[byte]).unwrap()));
        let mut open = |index: usize| host.open(sealed[index].0, &sealed[index].1);
        assert_eq!([5, 3, 5, 3, 4].map(&mut open), [Some(vec![5]), Some(vec![3]), None, None, Some(vec![4])]);
        assert_eq!([200, 73, 72, 5].map(&mut open), [Some(vec![200]), Some(vec![73]), None, None]);
        assert_eq!(client.open(sealed[0].0, &sealed[0].1), None);
    }
}
