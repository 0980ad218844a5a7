//! The values that a bot has heard and not yet read.

use std::collections::VecDeque;

use crate::Config;

#[derive(Clone, Debug)]
pub struct Inbox {
    channels: Vec<VecDeque<f32>>,
    capacity: usize,
}

impl Inbox {
    pub fn new(config: &Config) -> Self {
        Self { channels: vec![VecDeque::new(); config.radio_channels], capacity: config.radio_buffer }
    }

    /// A full buffer drops its oldest values.
    pub fn hear(&mut self, channel: usize, values: &[f32]) {
        let buffer = &mut self.channels[channel];
        buffer.extend(values);
        buffer.drain(..buffer.len().saturating_sub(self.capacity));
    }

    pub fn read(&mut self, channel: usize) -> Option<f32> {
        self.channels[channel].pop_front()
    }

    /// Each channel's values, oldest first.
    pub fn channels(&self) -> &[VecDeque<f32>] {
        &self.channels
    }

    pub(crate) fn clear(&mut self) {
        self.channels.iter_mut().for_each(VecDeque::clear);
    }
}
