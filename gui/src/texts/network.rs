//! Why there is no link, in the player's words.

use std::io::ErrorKind;

use heibai_net::{Address, LinkError, Role};
use heibai_records::Reason;

use super::bundle::Texts;

impl Texts {
    pub fn link_error(
        &self,
        error: &LinkError,
        system: Option<ErrorKind>,
        role: Role,
        address: &Address,
    ) -> String {
        let (id, cause) = match error {
            LinkError::Version { ours, theirs } => {
                return self.with("link-version", &[("ours", ours), ("theirs", theirs)]);
            }
            LinkError::PortInUse => ("link-port-in-use", None),
            LinkError::CannotListen(cause) => ("link-cannot-listen", Some(cause.clone())),
            LinkError::UnknownName => ("link-unknown-name", None),
            LinkError::Refused => ("link-refused", None),
            LinkError::Unreachable(cause) => ("link-unreachable", Some(cause.clone())),
            LinkError::Silent => ("link-silent", None),
            LinkError::Closed => ("link-closed", None),
            LinkError::NotHeibai => ("link-not-heibai", None),
            LinkError::WrongCode if role == Role::Host => ("link-code-tried", None),
            LinkError::WrongCode => ("link-wrong-code", None),
            LinkError::SeatTaken => ("link-other-guest", None),
            LinkError::Oversized(_) => ("link-oversized", None),
            LinkError::Rejected => ("link-rejected", None),
            LinkError::RecordsDiffer => ("link-records-differ", None),
            LinkError::Left => ("link-left", None),
            other => ("link-misbehaved", Some(other.to_string())),
        };
        let message = cause.unwrap_or_default();
        let cause = Reason::System { kind: system.unwrap_or(ErrorKind::Other), message };
        let (port, cause) = (address.port(), self.cause(&cause.into()));
        self.with(id, &[("address", address), ("port", &port), ("cause", &cause)])
    }
}
