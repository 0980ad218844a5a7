use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A running fingerprint of a match, the same on every machine. It detects accidents, not forgeries.
#[derive(Clone, Debug, Default)]
pub struct Digest {
    value: u64,
    pending: Vec<u8>,
}

impl Digest {
    #[inline]
    pub fn int(&mut self, value: u64) {
        self.pending.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    pub fn floats(&mut self, values: &[f64]) {
        self.pending.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    }

    #[inline]
    pub fn prefetch(&self) {
        crate::cache::prefetch(&self.pending[..]);
    }

    /// Folds in what was written since the last call, and gives the fingerprint of everything so far.
    #[inline]
    pub fn seal(&mut self) -> u64 {
        self.value = xxh3_64_with_seed(&self.pending, self.value);
        self.pending.clear();
        self.value
    }
}
