//! Why a network could not be loaded.

use std::io;

/// Why a file is not a network that can be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file could not be opened, read or unpacked.
    #[error("{0}")]
    Io(io::Error),
    /// The file ends before its last layer.
    #[error("the file is cut off")]
    Truncated,
    /// The file is, or claims to be, over the size limit.
    #[error("the network is over the limit of 2 GiB unpacked")]
    TooLarge,
    /// The file does not begin as a KataGo network does.
    #[error("this is not a KataGo network")]
    UnknownFormat,
    /// The file holds Leela Zero's weights.
    #[error("this is a Leela Zero network, and only KataGo's are read")]
    LeelaZero,
    /// The network has attention layers.
    #[error("this is a transformer network, and only convolutional ones are read")]
    Transformer,
    /// The format version is older or newer than those that are read.
    #[error("the network has format version {0}, and only versions 8 to 15 are read")]
    Version(usize),
    /// The network is well formed, and uses something that is not implemented.
    #[error("the network needs {0}, which is not supported")]
    Unsupported(String),
    /// A field or a layer is not what the format allows at its place.
    #[error("the file is damaged in layer {layer}: {fault}")]
    Damaged {
        /// The name of the layer that was being read.
        layer: String,
        /// What is wrong there.
        fault: String,
    },
    /// The system refused the memory for the weights.
    #[error("the network needs {megabytes} MB, which cannot be allocated")]
    OutOfMemory {
        /// The size of the weights as the forward pass keeps them.
        megabytes: usize,
    },
}

impl From<io::Error> for NetworkError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Truncated } else { Self::Io(error) }
    }
}
