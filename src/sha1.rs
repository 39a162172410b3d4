//! SHA-1, as in FIPS 180-4. It tells versions apart, and guards nothing.
//!
//! The crates unroll its rounds, which takes several times the room in the wasm.

/// A hash that is being taken.
pub struct Sha1 {
    state: [u32; 5],
    block: [u32; 16],
    length: u64,
}

impl Sha1 {
    /// The hash of no bytes.
    pub fn new() -> Self {
        Self {
            state: [
                0x6745_2301,
                0xefcd_ab89,
                0x98ba_dcfe,
                0x1032_5476,
                0xc3d2_e1f0,
            ],
            block: [0; 16],
            length: 0,
        }
    }

    /// Takes in more bytes.
    pub fn update(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let word = &mut self.block[self.length as usize % 64 / 4];
            *word = *word << 8 | u32::from(byte);
            self.length += 1;
            if self.length.is_multiple_of(64) {
                self.compress();
            }
        }
    }

    /// The hash, in hexadecimal.
    pub fn finish(mut self) -> String {
        let bits = self.length * 8;
        self.update(&[0x80]);
        while self.length % 64 != 56 {
            self.update(&[0]);
        }
        self.update(&bits.to_be_bytes());
        let mut hex = String::new();
        for index in 0..40 {
            let digit = self.state[index / 8] >> (28 - index % 8 * 4) & 15;
            hex.push(b"0123456789abcdef"[digit as usize].into());
        }
        hex
    }

    fn compress(&mut self) {
        let (words, [mut a, mut b, mut c, mut d, mut e]) = (&mut self.block, self.state);
        for round in 0..80 {
            if round >= 16 {
                let mixed =
                    words[(round - 3) % 16] ^ words[(round - 8) % 16] ^ words[(round - 14) % 16];
                words[round % 16] = (words[round % 16] ^ mixed).rotate_left(1);
            }
            let (mixed, constant) = match round {
                ..20 => (b & c | !b & d, 0x5a82_7999),
                20..40 => (b ^ c ^ d, 0x6ed9_eba1),
                40..60 => (b & c | b & d | c & d, 0x8f1b_bcdc),
                _ => (b ^ c ^ d, 0xca62_c1d6),
            };
            let sum = a.rotate_left(5).wrapping_add(mixed).wrapping_add(e);
            let next = sum.wrapping_add(constant).wrapping_add(words[round % 16]);
            (a, b, c, d, e) = (next, a, b.rotate_left(30), c, d);
        }
        for (word, added) in self.state.iter_mut().zip(&[a, b, c, d, e]) {
            *word = word.wrapping_add(*added);
        }
    }
}
