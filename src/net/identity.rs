//! Who a device is: the secret that it keeps, the public key that a room knows it by, and what it signs (Ed25519).
//!
//! The secret never leaves the device. A host checks signatures, and so has nothing to leak when the room changes
//! hands.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use sha2::{Digest, Sha256};

use super::transport::random_token;
use super::wire::codecs::{Bytes, Nested};
use super::wire::{net_message, BitReader, BitWriter, MalformedMessage, MessageCodec};

/// The secret that owns a device's seats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DeviceSecret(pub u128);

impl DeviceSecret {
    pub fn random() -> Self {
        Self(u128::from(random_token()) << 64 | u128::from(random_token()))
    }

    /// This device's keys in one room. Each room gets its own, so that rooms cannot tell that they met the same device.
    pub fn keys_for(self, room_id: u64) -> SeatKeys {
        let seed = Sha256::new_with_prefix("shoalfire seat")
            .chain_update(self.0.to_le_bytes())
            .chain_update(room_id.to_le_bytes());
        SeatKeys(SigningKey::from_bytes(&seed.finalize().into()))
    }
}

/// The public key that a seat, or a host, is known by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PublicKey(pub [u8; 32]);

impl PublicKey {
    /// A short name for the key, where a false match would cost little.
    pub fn fingerprint(self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|index| self.0[index]))
    }
}

net_message!(struct PublicKey { 0: Bytes });

/// A device's key pair in one room.
#[derive(Clone)]
pub struct SeatKeys(SigningKey);

impl SeatKeys {
    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    pub fn sign<T: Statement>(&self, statement: T) -> Signed<T>
    where
        Nested: MessageCodec<T>,
    {
        Signed { signature: self.0.sign(&signed_bytes(&statement)).to_bytes(), signer: self.public(), statement }
    }
}

/// Something that can be signed.
pub trait Statement {
    /// Signed along with the statement, so that a signature on one kind cannot pass for another's.
    const DOMAIN: &'static str;
}

/// A statement, and who claims to have made it. Believe neither before [`Signed::is_authentic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signed<T> {
    pub statement: T,
    pub signer: PublicKey,
    pub signature: [u8; 64],
}

impl<T: Statement> Signed<T>
where
    Nested: MessageCodec<T>,
{
    pub fn is_authentic(&self) -> bool {
        let (bytes, signature) = (signed_bytes(&self.statement), Signature::from_bytes(&self.signature));
        VerifyingKey::from_bytes(&self.signer.0).and_then(|key| key.verify_strict(&bytes, &signature)).is_ok()
    }
}

fn signed_bytes<T: Statement>(statement: &T) -> Vec<u8>
where
    Nested: MessageCodec<T>,
{
    [T::DOMAIN.as_bytes(), &[0], &Nested.encode(statement)].concat()
}

/// The codec of a [`Signed`] statement, given the statement's.
pub struct WithSignature<C>(pub C);

impl<T, C: MessageCodec<T>> MessageCodec<Signed<T>> for WithSignature<C> {
    fn write(&self, signed: &Signed<T>, writer: &mut BitWriter) {
        self.0.write(&signed.statement, writer);
        writer.bytes(&signed.signer.0);
        writer.bytes(&signed.signature);
    }

    fn read(&self, reader: &mut BitReader) -> Result<Signed<T>, MalformedMessage> {
        Ok(Signed { statement: self.0.read(reader)?, signer: PublicKey(reader.bytes()?), signature: reader.bytes()? })
    }
}
