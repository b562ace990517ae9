//! The audio output of Windows and macOS.

use std::error::Error;
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::tone;

/// The sound, and time for the device to start.
const OPEN_FOR: Duration = Duration::from_millis(250);

/// Returns when the sound has ended.
pub fn play() -> Result<(), Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no audio output")?;
    let config = device.default_output_config()?.config();
    let (mut samples, channels) = (tone::samples(config.sample_rate), config.channels.into());
    let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
        buffer.chunks_mut(channels).for_each(|frame| frame.fill(samples.next().unwrap_or(0.0)));
    };
    let stream = device.build_output_stream(config, fill, drop, None)?;
    stream.play()?;
    thread::sleep(OPEN_FOR);
    Ok(())
}
