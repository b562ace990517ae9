//! The four frames that turn a shared code into keys. There is no I/O here.
//!
//! SPAKE2 makes a strong key from the code, such that a listener learns nothing and a caller can
//! test one guess a connection. That key is the pre-shared key of a Noise handshake, which proves
//! to each side that the other has it.

use snow::{Builder, HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::frame::LONGEST_IN_HANDSHAKE;
use crate::{Code, Trouble};

/// The version of everything on the wire. Every version opens with the name and its number.
pub const VERSION: u16 = 1;
const NAME: &[u8] = b"heibai";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const GUEST: &[u8] = b"heibai guest";
const HOST: &[u8] = b"heibai host";
/// The host's last frame when the code is wrong.
pub const WRONG_CODE: &[u8] = &[];

/// A first frame of this version. With nothing in it, it tells another version what we speak.
pub fn opening(rest: &[u8]) -> Vec<u8> {
    [NAME, &VERSION.to_be_bytes(), rest].concat()
}

fn after_opening(frame: &[u8]) -> Result<&[u8], Trouble> {
    let after_name = frame.strip_prefix(NAME).and_then(<[u8]>::split_first_chunk);
    let (&version, rest) = after_name.ok_or(Trouble::NotHeibai)?;
    match u16::from_be_bytes(version) {
        VERSION => Ok(rest),
        theirs => Err(Trouble::version(theirs)),
    }
}

/// A guest that comes back adds the game's id, which cannot be guessed and so need not be slowed.
fn password(code: &Code, id: Option<&str>) -> Password {
    Password::new(id.map_or_else(|| code.to_string(), |id| format!("{code}\n{id}")))
}

/// Both openings are the prologue, so that nobody on the way can change them.
fn noise(
    exchange: Spake2<Ed25519Group>,
    theirs: &[u8],
    openings: [&[u8]; 2],
    build: fn(Builder) -> Result<HandshakeState, snow::Error>,
) -> Result<HandshakeState, Trouble> {
    let key = exchange.finish(theirs).ok().and_then(|key| key.try_into().ok());
    let (key, prologue) = (key.ok_or(Trouble::NotHeibai)?, openings.concat());
    let built = || build(Builder::new(NOISE.parse()?).psk(0, &key)?.prologue(&prologue)?);
    built().map_err(|_| Trouble::Garbled)
}

fn write(noise: &mut HandshakeState) -> Result<Vec<u8>, Trouble> {
    let mut frame = [0; LONGEST_IN_HANDSHAKE];
    let length = noise.write_message(&[], &mut frame).map_err(|_| Trouble::Garbled)?;
    Ok(frame[..length].to_vec())
}

fn is_genuine(noise: &mut HandshakeState, frame: &[u8]) -> bool {
    noise.read_message(frame, &mut [0; LONGEST_IN_HANDSHAKE]).is_ok()
}

/// A guest that has sent its opening.
pub struct Knock {
    exchange: Spake2<Ed25519Group>,
    pub opening: Vec<u8>,
}

impl Knock {
    pub fn new(code: &Code, id: Option<&str>) -> Self {
        let (exchange, share) =
            Spake2::start_a(&password(code, id), &Identity::new(GUEST), &Identity::new(HOST));
        Self { exchange, opening: opening(&[&[u8::from(id.is_some())], &share[..]].concat()) }
    }

    /// Takes the host's opening, and gives the proof to send.
    pub fn prove(self, answer: &[u8]) -> Result<(Proved, Vec<u8>), Trouble> {
        let (share, openings) = (after_opening(answer)?, [&self.opening, answer]);
        let mut noise = noise(self.exchange, share, openings, |noise| noise.build_initiator())?;
        let proof = write(&mut noise)?;
        Ok((Proved(Box::new(noise)), proof))
    }
}

/// A guest that has sent its proof.
pub struct Proved(Box<HandshakeState>);

impl Proved {
    pub fn enter(mut self, verdict: &[u8]) -> Result<TransportState, Trouble> {
        if verdict == WRONG_CODE {
            return Err(Trouble::WrongCode);
        }
        if !is_genuine(&mut self.0, verdict) {
            return Err(Trouble::NotHeibai);
        }
        self.0.into_transport_mode().map_err(|_| Trouble::Garbled)
    }
}

/// A host that has answered an opening. So far the caller has learnt nothing about the code.
pub struct Challenge {
    noise: Box<HandshakeState>,
    pub claims_to_return: bool,
}

impl Challenge {
    /// Takes a guest's opening, and gives the host's.
    pub fn new(knock: &[u8], code: &Code, id: &str) -> Result<(Self, Vec<u8>), Trouble> {
        let [kind @ (0 | 1), theirs @ ..] = after_opening(knock)? else {
            return Err(Trouble::NotHeibai);
        };
        let claims_to_return = *kind == 1;
        let password = password(code, claims_to_return.then_some(id));
        let (exchange, share) =
            Spake2::start_b(&password, &Identity::new(GUEST), &Identity::new(HOST));
        let answer = opening(&share);
        let noise = noise(exchange, theirs, [knock, &answer], |noise| noise.build_responder())?;
        Ok((Self { noise: Box::new(noise), claims_to_return }, answer))
    }

    /// Tests the guest's proof, and gives the host's own to send.
    pub fn judge(mut self, proof: &[u8]) -> Result<(TransportState, Vec<u8>), Trouble> {
        if !is_genuine(&mut self.noise, proof) {
            return Err(Trouble::WrongCode);
        }
        let verdict = write(&mut self.noise)?;
        Ok((self.noise.into_transport_mode().map_err(|_| Trouble::Garbled)?, verdict))
    }
}
