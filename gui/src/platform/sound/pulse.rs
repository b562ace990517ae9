//! The audio output of Linux and the BSDs: PulseAudio's protocol, which PipeWire serves too.
//!
//! The crate speaks it over a socket, so the build needs no system library.

use std::error::Error;
use std::fs;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{self, Command, CommandReply};

use super::tone;

const RATE: u32 = 44_100;
/// A server that has stopped answering must not silence later sounds.
const TIMEOUT: Duration = Duration::from_secs(5);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Returns when the sound has ended.
pub fn play() -> Result<()> {
    let path = pulseaudio::socket_path_from_env().ok_or("there is no sound server")?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    play_on(UnixStream::connect(path)?, cookie)
}

fn play_on(socket: UnixStream, cookie: Option<Vec<u8>>) -> Result<()> {
    socket.set_read_timeout(Some(TIMEOUT))?;
    socket.set_write_timeout(Some(TIMEOUT))?;
    let mut server = Server { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
    // A server that knows its user by the socket still wants a cookie of the usual length.
    let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
    let auth = protocol::AuthParams {
        version: server.version,
        supports_shm: false,
        supports_memfd: false,
        cookie,
    };
    server.version =
        server.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version.min(server.version);
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::ApplicationName, c"Heibai");
    server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;

    let format = protocol::SampleFormat::Float32Le;
    let mut params = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 1, sample_rate: RATE },
        channel_map: protocol::ChannelMap::mono(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        ..Default::default()
    };
    let bytes: Vec<_> = tone::samples(RATE).flat_map(f32::to_le_bytes).collect();
    // The server's usual buffer would delay the sound.
    params.buffer_attr.target_length = bytes.len() as u32;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(&Command::CreatePlaybackStream(params))?;
    protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
    server.send(&Command::DrainPlaybackStream(stream.channel))?;
    while !matches!(server.receive()?, Command::Reply) {}
    Ok(())
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn send(&mut self, command: &Command) -> Result<()> {
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?)
    }

    fn receive(&mut self) -> Result<Command> {
        Ok(protocol::read_command_message(&mut self.socket, self.version)?.1)
    }

    fn ask<R: CommandReply>(&mut self, command: &Command) -> Result<R> {
        self.send(command)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    impl Server {
        fn answer(&mut self, reply: &impl CommandReply) {
            self.receive().unwrap();
            protocol::write_reply_message(self.socket.get_mut(), 0, reply, self.version).unwrap();
        }
    }

    #[test]
    fn a_server_gets_the_whole_sound_and_with_none_it_is_skipped() {
        assert!(play_on(UnixStream::pair().unwrap().0, None).is_err());

        let (ours, theirs) = UnixStream::pair().unwrap();
        let player = std::thread::spawn(|| play_on(ours, None).is_ok());
        let version = protocol::MAX_VERSION;
        let mut mock = Server { socket: BufReader::new(theirs), version };
        mock.answer(&protocol::AuthReply { version, ..Default::default() });
        mock.answer(&protocol::SetClientNameReply { client_id: 1 });
        mock.answer(&protocol::CreatePlaybackStreamReply::default());
        let mut heard =
            vec![0; protocol::read_descriptor(&mut mock.socket).unwrap().length as usize];
        mock.socket.read_exact(&mut heard).unwrap();
        assert_eq!(heard, tone::samples(RATE).flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        assert!(matches!(mock.receive().unwrap(), Command::DrainPlaybackStream(_)));
        protocol::write_ack_message(mock.socket.get_mut(), 0).unwrap();
        assert!(player.join().unwrap());
    }
}
