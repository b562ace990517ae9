//! The sound of a stone. The system's own player plays it, so the build needs no audio library.

use std::f32::consts::TAU;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

const SAMPLES_A_SECOND: u32 = 44_100;
const SAMPLES: u32 = SAMPLES_A_SECOND * 12 / 100;
/// A wooden board's resonances: hertz, share of full volume, and the seconds in which each fades.
const TONES: [(f32, f32, f32); 4] =
    [(410.0, 0.11, 0.016), (980.0, 0.12, 0.010), (1870.0, 0.08, 0.006), (3350.0, 0.04, 0.003)];
/// A rise of this many seconds takes the edge off the click.
const RISE: f32 = 0.0006;

/// Programs that play the WAV file named after their arguments, in the order to try them.
const PLAYERS: &[(&str, &[&str])] = if cfg!(windows) {
    const PLAY: &str = "(New-Object Media.SoundPlayer $env:HEIBAI_SOUND).PlaySync()";
    &[("powershell", &["-NoProfile", "-Command", PLAY])]
} else if cfg!(target_os = "macos") {
    &[("afplay", &[])]
} else {
    &[("pw-play", &[]), ("paplay", &[]), ("aplay", &["-q"])]
};

#[derive(Default)]
pub struct Speaker {
    requests: Option<SyncSender<()>>,
}

impl Speaker {
    /// Returns at once. Nothing is heard while the last sound lasts, or where no player works.
    pub fn play_stone(&mut self) {
        let requests = self.requests.get_or_insert_with(|| {
            let (requests, inbox) = mpsc::sync_channel(1);
            // With no thread, or once it has given up, requests go nowhere.
            drop(thread::Builder::new().spawn(move || serve(&inbox, PLAYERS)));
            requests
        });
        let _ = requests.try_send(());
    }
}

/// Plays on request, until there are no more requests or no player is left to try.
fn serve(requests: &Receiver<()>, mut players: &[(&str, &[&str])]) -> io::Result<()> {
    for () in requests {
        // A file of its own each time, so that a window that is killed leaves none behind.
        let mut file = tempfile::Builder::new().suffix(".wav").tempfile()?;
        file.write_all(&wav())?;
        let path = file.into_temp_path();
        let working = players.iter().position(|(program, args)| play(program, args, &path));
        players = &players[working.ok_or(io::ErrorKind::NotFound)?..];
    }
    Ok(())
}

fn play(program: &str, args: &[&str], file: &Path) -> bool {
    let mut player = Command::new(program);
    player.args(args).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;

        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        // PowerShell would read an argument as code.
        player.env("HEIBAI_SOUND", file).creation_flags(CREATE_NO_WINDOW);
    }
    #[cfg(not(windows))]
    player.arg(file);
    player.status().is_ok_and(|status| status.success())
}

fn sample(index: u32) -> i16 {
    let time = index as f32 / SAMPLES_A_SECOND as f32;
    let tone = |(hertz, volume, fade): (f32, f32, f32)| {
        volume * (TAU * hertz * time).sin() * (-time / fade).exp()
    };
    (TONES.map(tone).iter().sum::<f32>() * (time / RISE).min(1.0) * f32::from(i16::MAX)) as i16
}

/// One channel of 16-bit samples.
fn wav() -> Vec<u8> {
    let format = [16, 0x1_0001, SAMPLES_A_SECOND, 2 * SAMPLES_A_SECOND, 0x10_0002];
    let mut bytes = b"RIFF".to_vec();
    bytes.extend((36 + 2 * SAMPLES).to_le_bytes());
    bytes.extend(b"WAVEfmt ");
    bytes.extend(format.into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(b"data");
    bytes.extend((2 * SAMPLES).to_le_bytes());
    bytes.extend((0..SAMPLES).map(sample).flat_map(i16::to_le_bytes));
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sound_is_soft_and_fades_to_silence() {
        let loudest = (0..SAMPLES).map(|index| sample(index).abs()).max().unwrap();
        assert!((i16::MAX / 10..i16::MAX / 3).contains(&loudest), "{loudest}");
        assert!(sample(0) == 0 && sample(SAMPLES - 1).abs() < 5);
        assert_eq!(wav().len(), 44 + 2 * SAMPLES as usize);
    }

    #[test]
    #[cfg(unix)]
    fn the_first_player_that_works_gets_the_sound_and_with_none_it_is_skipped() {
        let dir = tempfile::tempdir().unwrap();
        let heard = dir.path().join("heard");
        let recorder = ["-c", "cp \"$1\" \"$0\"", heard.to_str().unwrap()];
        let once = |players: &[(&str, &[&str])]| {
            let (requests, inbox) = mpsc::channel();
            requests.send(()).unwrap();
            drop(requests);
            serve(&inbox, players)
        };
        assert!(once(&[("no-such-player", &[]), ("false", &[])]).is_err());
        once(&[("false", &[]), ("sh", &recorder)]).unwrap();
        assert_eq!(std::fs::read(&heard).unwrap(), wav());
    }
}
