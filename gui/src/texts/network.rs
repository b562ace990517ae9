//! Why there is no link, in the player's words.

use heibai_net::{Address, Role, Trouble};

use super::bundle::Texts;

impl Texts {
    pub fn link_error(&self, error: &Trouble, role: Role, address: &Address) -> String {
        let (id, cause) = match error {
            Trouble::Version { ours, theirs } => {
                return self.with("link-version", &[("ours", ours), ("theirs", theirs)]);
            }
            Trouble::PortInUse => ("link-port-in-use", None),
            Trouble::CannotListen(cause) => ("link-cannot-listen", Some(cause.clone())),
            Trouble::UnknownName => ("link-unknown-name", None),
            Trouble::Refused => ("link-refused", None),
            Trouble::Unreachable(cause) => ("link-unreachable", Some(cause.clone())),
            Trouble::Silent => ("link-silent", None),
            Trouble::Closed => ("link-closed", None),
            Trouble::NotHeibai => ("link-not-heibai", None),
            Trouble::WrongCode if role == Role::Host => ("link-code-tried", None),
            Trouble::WrongCode => ("link-wrong-code", None),
            Trouble::SeatTaken => ("link-seat-taken", None),
            Trouble::Oversized(_) => ("link-oversized", None),
            Trouble::Rejected => ("link-rejected", None),
            Trouble::RecordsDiffer => ("link-records-differ", None),
            Trouble::Left => ("link-left", None),
            other => ("link-misbehaved", Some(other.to_string())),
        };
        let (port, cause) = (address.port(), cause.unwrap_or_default());
        self.with(id, &[("address", address), ("port", &port), ("cause", &cause)])
    }
}
