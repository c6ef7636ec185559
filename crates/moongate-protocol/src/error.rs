/// Why a stream cannot be read any further. It never holds the stream's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("expected a log-in but got 0x{id:02X}: not an Ultima Online client, or older than 7.0")]
    NoLogin { id: u8 },
    #[error("the client seems to encrypt, and `network.encryption.mode` is `disabled`")]
    Encrypted,
    #[error("the client does not encrypt, and `network.encryption.mode` is `required`")]
    Unencrypted,
    #[error("the client seems to encrypt with the keys of a version other than {0}")]
    OtherKeys(crate::ClientVersion),
    #[error("unknown packet 0x{id:02X}")]
    UnknownId { id: u8 },
    #[error("packet 0x{id:02X} claims the impossible length {length}")]
    BadLength { id: u8, length: usize },
    #[error("packet 0x{id:02X} is malformed: {fault}")]
    Malformed { id: u8, fault: Fault },
}

/// What is wrong inside a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it ends before its last field")]
    TooShort,
    #[error("a text has no terminator")]
    Unterminated,
    #[error("a list is too long")]
    TooMany,
    #[error("it holds an invalid {0}")]
    Invalid(&'static str),
}
