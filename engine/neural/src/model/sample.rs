//! Writes small network files with random weights, for tests.

use std::io::Write;

use fastrand::Rng;

/// A file with every kind of block that its version has, and widths that need padding.
pub fn file(version: usize, is_binary: bool, seed: u64) -> Vec<u8> {
    let mut file = Writer { bytes: Vec::new(), version, is_binary, rng: Rng::with_seed(seed) };
    let width = 24;
    file.words(format!("sample {version} 22 19"));
    if version >= 13 {
        file.words("20 20 20 20 40 0.25 150");
    }
    file.options(8);
    file.words(format!("trunk 3 {width} {width} 16 8 8"));
    file.options(6);
    file.conv(if version == 8 { 5 } else { 3 }, 22, width);
    file.matrix(19, width);
    file.block(width, false);
    file.block(width, true);
    file.words("nested_bottleneck_block nested 2");
    file.norm(width);
    file.conv(1, width, 12);
    file.block(12, true);
    file.block(12, false);
    file.norm(12);
    file.conv(1, 12, width);
    file.norm(width);
    file.heads(width);
    file.bytes
}

struct Writer {
    bytes: Vec<u8>,
    version: usize,
    is_binary: bool,
    rng: Rng,
}

impl Writer {
    fn heads(&mut self, width: usize) {
        let policies = if self.version >= 12 { 2 } else { 1 };
        self.words("policy");
        self.conv(1, width, 10);
        self.pooling(1, width, 10);
        self.norm(10);
        self.conv(1, 10, policies);
        if self.version >= 15 {
            self.matrix_with_bias(3 * 6, 10);
            self.activation();
            self.matrix(10, policies);
        } else {
            self.matrix(3 * 6, policies);
        }
        self.words("value");
        self.conv(1, width, 9);
        self.norm(9);
        self.matrix_with_bias(3 * 9, 11);
        self.activation();
        self.matrix_with_bias(11, 3);
        self.matrix_with_bias(11, if self.version >= 9 { 6 } else { 4 });
        self.conv(1, 9, 1);
    }

    fn block(&mut self, width: usize, pools: bool) {
        self.words(if pools { "gpool_block block" } else { "ordinary_block block" });
        self.norm(width);
        self.conv(3, width, 40);
        if pools {
            self.pooling(3, width, 40);
        }
        self.norm(40);
        self.conv(3, 40, width);
    }

    fn pooling(&mut self, kernel: usize, inputs: usize, outputs: usize) {
        self.conv(kernel, inputs, 6);
        self.norm(6);
        self.matrix(3 * 6, outputs);
    }

    fn conv(&mut self, kernel: usize, inputs: usize, outputs: usize) {
        self.words(format!("conv {kernel} {kernel} {inputs} {outputs} 1 1"));
        let fan_in = kernel * kernel * inputs;
        self.floats(fan_in * outputs, 0.0, 2.0 / (fan_in as f32).sqrt());
    }

    fn norm(&mut self, channels: usize) {
        let has_scale = self.rng.bool();
        self.words(format!("norm {channels} 0.001 {} 1", u8::from(has_scale)));
        for mean in [0.0, 1.0].into_iter().chain(has_scale.then_some(1.0)).chain([0.0]) {
            self.floats(channels, mean, 0.5);
        }
        self.activation();
    }

    fn activation(&mut self) {
        let kind = ["IDENTITY", "RELU", "MISH", "MISH"][self.rng.usize(..4)];
        self.words("activation");
        if self.version >= 11 {
            self.words(format!("ACTIVATION_{kind}"));
        }
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.words(format!("matrix {inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 1.0 / (inputs as f32).sqrt());
    }

    fn matrix_with_bias(&mut self, inputs: usize, outputs: usize) {
        self.matrix(inputs, outputs);
        self.words(format!("bias {outputs}"));
        self.floats(outputs, 0.0, 0.5);
    }

    fn options(&mut self, count: usize) {
        if self.version >= 15 {
            self.words("0 ".repeat(count));
        }
    }

    fn floats(&mut self, count: usize, mean: f32, reach: f32) {
        if self.is_binary {
            self.bytes.extend(b"@BIN@");
        }
        for _ in 0..count {
            let float = mean + reach * (2.0 * self.rng.f32() - 1.0);
            match self.is_binary {
                true => self.bytes.extend(float.to_le_bytes()),
                false => write!(self.bytes, "{float} ").unwrap(),
            }
        }
        self.bytes.push(b'\n');
    }

    fn words(&mut self, words: impl AsRef<str>) {
        writeln!(self.bytes, "{}", words.as_ref()).unwrap();
    }
}
