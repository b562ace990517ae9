//! Everything that training learns, and the file that holds the linear weights.
//!
//! The file is [`MAGIC`], the error model's coefficients as little-endian `f32`, and then each
//! phase as a little-endian `u32` length and that many bytes of zlib data.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::network::Network;
use super::phase::{PHASES, Phase, PhaseWeights, phase_of};
use crate::data::data_file;
use crate::reversi::probcut::{ErrorModel, ErrorTable};
use crate::reversi::solver::policy::Policy;

/// The last byte is the format's version.
const MAGIC: &[u8] = b"heibai reversi weights\n\x01";

/// A weight file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("the weights are damaged, or of another version")]
pub struct ModelError;

/// The evaluation's weights, with ProbCut's error model for them, and the solver's policy.
pub struct Model {
    file: Cow<'static, [u8]>,
    compressed: Vec<Range<usize>>,
    /// Unpacked when a search first needs them, which keeps start-up short.
    phases: [OnceLock<Phase>; PHASES],
    pub(crate) network: Option<Network>,
    pub(crate) errors: ErrorTable,
    pub(crate) policy: Policy,
}

impl Model {
    /// The model that the engine plays with.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Model> = LazyLock::new(|| {
            let (network, errors) = Network::from_bytes(data_file!("reversi.network"))
                .expect("a test reads the embedded network");
            Model { network: Some(network), ..Model::built_in(Some(errors)) }
        });
        &EMBEDDED
    }

    /// What the lower levels play with, so that a better network leaves their strength as it is.
    pub(crate) fn for_levels() -> &'static Self {
        static LINEAR: LazyLock<Model> = LazyLock::new(Model::linear);
        &LINEAR
    }

    /// The engine's linear weights, with no network.
    pub fn linear() -> Self {
        Self::built_in(None)
    }

    fn built_in(errors: Option<ErrorModel>) -> Self {
        Self::index(Cow::Borrowed(data_file!("reversi.weights")), errors)
            .expect("a test reads the embedded weights")
    }

    /// Corrects the linear weights with this network from now on.
    pub fn set_network(&mut self, network: Network) {
        self.network = Some(network);
    }

    /// Orders the solver's moves with this policy from now on.
    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    /// Rounds and packs the weights of every phase.
    pub fn new(phases: &[PhaseWeights; PHASES], errors: &ErrorModel) -> Self {
        let mut file = MAGIC.to_vec();
        file.extend(errors.to_bytes());
        for phase in phases {
            let compressed = compress_to_vec_zlib(&phase.to_bytes(), 4);
            file.extend((compressed.len() as u32).to_le_bytes());
            file.extend(compressed);
        }
        Self::index(file.into(), None).expect("it was written just now")
    }

    /// The same weights with another error model.
    pub fn with_errors(&self, errors: &ErrorModel) -> Self {
        let mut file = self.file.to_vec();
        file[MAGIC.len()..][..ErrorModel::BYTES].copy_from_slice(&errors.to_bytes());
        Self::index(file.into(), None).expect("only the coefficients changed")
    }

    /// Reads a file, and checks all of it.
    pub fn from_bytes(file: Vec<u8>) -> Result<Self, ModelError> {
        let model = Self::index(file.into(), None)?;
        (0..PHASES).try_for_each(|phase| model.inflate(phase).map(drop))?;
        Ok(model)
    }

    /// The file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// The weights of every phase.
    pub fn weights(&self) -> [PhaseWeights; PHASES] {
        std::array::from_fn(|phase| PhaseWeights::from_bytes(&self.phase_bytes(phase)))
    }

    #[inline(always)]
    pub(crate) fn phase(&self, empties: u32) -> &Phase {
        let phase = phase_of(empties);
        self.phases[phase].get_or_init(|| Phase::from_bytes(&self.phase_bytes(phase)))
    }

    /// `errors` replaces the file's error model.
    fn index(file: Cow<'static, [u8]>, errors: Option<ErrorModel>) -> Result<Self, ModelError> {
        let after_magic = file.strip_prefix(MAGIC).ok_or(ModelError)?;
        let (coefficients, mut rest) = after_magic.split_first_chunk().ok_or(ModelError)?;
        let errors =
            ErrorTable::new(&errors.unwrap_or_else(|| ErrorModel::from_bytes(coefficients)));
        let mut compressed = Vec::new();
        for _ in 0..PHASES {
            let (length, data) = rest.split_first_chunk().ok_or(ModelError)?;
            rest = data.get(u32::from_le_bytes(*length) as usize..).ok_or(ModelError)?;
            compressed.push(file.len() - data.len()..file.len() - rest.len());
        }
        let policy = Policy::from_bytes(data_file!("reversi.policy"))?;
        Ok(Self { file, compressed, phases: Default::default(), network: None, errors, policy })
    }

    fn phase_bytes(&self, phase: usize) -> Vec<u8> {
        self.inflate(phase).expect("every model is checked before it is used")
    }

    fn inflate(&self, phase: usize) -> Result<Vec<u8>, ModelError> {
        let length = PhaseWeights::byte_len();
        decompress_to_vec_zlib_with_limit(&self.file[self.compressed[phase].clone()], length)
            .ok()
            .filter(|bytes| bytes.len() == length)
            .ok_or(ModelError)
    }
}
