use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use heibai_rules::{CodePath, Game, GameKind, Variant};

use super::sample;
use crate::{Evaluation, Inference, Network, State, Symmetry};

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Network::read(bytes).expect_err("the file was accepted").to_string()
}

fn evaluate(bytes: &[u8]) -> Evaluation {
    let game = Game::new(Variant::new(GameKind::Go).with_size(5).unwrap());
    let (network, state) = (Network::read(bytes).unwrap(), State::of(&game).unwrap());
    let mut inference = Inference::new(&network, CodePath::detect());
    inference.evaluate(&state, Symmetry::default(), &|| false).unwrap()
}

#[test]
fn text_binary_and_packed_files_of_every_version_agree() {
    for version in 8..=15 {
        let (text, binary) = (sample::file(version, false, 1), sample::file(version, true, 1));
        let expected = evaluate(&binary);
        let windows_text = String::from_utf8(text.clone()).unwrap().replace('\n', "\r\n");
        for file in [packed(&text), packed(&binary), text, windows_text.into_bytes()] {
            assert_eq!(evaluate(&file), expected, "version {version}");
        }
    }
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    let text = String::from_utf8(sample::file(15, false, 1)).unwrap();
    let changed = |from: &str, to: &str| text.replacen(from, to, 1).into_bytes();
    let cases = [
        (b"1\n0.25 -0.5 0.125\n".to_vec(), "Leela Zero"),
        (packed(b"2\n1e-3 0.5\n"), "Leela Zero"),
        (b"(;GM[1]FF[4] SZ[19])".to_vec(), "not a KataGo network"),
        (vec![0; 100_000], "not a KataGo network"),
        (Vec::new(), "cut off"),
        (changed("sample 15", "sample 5"), "version 5,"),
        (changed("sample 15", "sample 16"), "version 16,"),
        (changed("gpool_block", "transformer_attention_block"), "transformer"),
        (b"name 17 22 19 trunk transformer_ffn_block".to_vec(), "transformer"),
        (changed("150\n0 ", "150\n1 "), "human-like"),
        (changed("ACTIVATION_MISH", "ACTIVATION_SILU"), "ACTIVATION_SILU"),
        (changed("conv 3 3 24 40 1 1", "conv 3 3 24 40 2 2"), "dilated"),
        (changed("conv 3 3 24 40", "conv 3 3 25 40"), "layer conv: 25 inputs, expected 24"),
        (changed("conv 3 3 24 40", "conv 3 3 24 4000000000"), "2 GiB"),
        (changed("1 1\n0.", "1 1\nNaN 0."), "not a finite number"),
        (format!("{text} more").into_bytes(), "follows the last layer"),
    ];
    for (file, cause) in cases {
        let message = refusal(&file);
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
}

#[test]
fn a_file_that_is_cut_off_says_so() {
    let plain = sample::file(14, true, 2);
    for file in [packed(&plain), plain] {
        for length in [file.len() / 3, file.len() / 2, file.len() - 5] {
            assert_eq!(refusal(&file[..length]), "the file is cut off", "{length} bytes");
        }
    }
}

#[test]
fn a_changed_byte_in_a_packed_file_is_always_noticed() {
    let (file, mut rng) = (packed(&sample::file(15, true, 3)), fastrand::Rng::with_seed(1));
    for _ in 0..30 {
        let mut damaged = file.clone();
        damaged[rng.usize(100..file.len())] ^= rng.u8(1..);
        assert!(Network::read(&damaged[..]).is_err());
    }
}

#[test]
fn huge_weights_still_give_probabilities() {
    let text = String::from_utf8(sample::file(14, false, 4)).unwrap();
    let evaluation = evaluate(text.replace("1 1\n0.", "1 1\n99999999999999999999.").as_bytes());
    assert!((evaluation.policy.iter().flatten().sum::<f32>() - 1.0).abs() < 1e-4);
    assert!((0.0..=1.0).contains(&evaluation.win) && evaluation.lead.is_finite());
    assert!(evaluation.ownership.iter().all(|it| it.abs() <= 1.0));
}

#[test]
fn a_changed_word_is_refused_or_leaves_a_network_that_runs() {
    let text = String::from_utf8(sample::file(15, false, 5)).unwrap();
    let (words, mut rng) =
        (text.split_whitespace().collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    let fields: Vec<_> = (0..words.len()).filter(|&index| !words[index].contains('.')).collect();
    let replacements = ["0", "1", "3", "16", "-1", "1e39", "99999999999999999999", "@BIN@", ""];
    let mut refusals = 0;
    for _ in 0..150 {
        let mut changed = words.clone();
        changed[*rng.choice(&fields).unwrap()] = rng.choice(replacements).unwrap();
        let file = changed.join(" ").into_bytes();
        match Network::read(&file[..]) {
            Ok(_) => assert!((0.0..=1.0).contains(&evaluate(&file).win)),
            Err(_) => refusals += 1,
        }
    }
    assert!((50..150).contains(&refusals), "{refusals}");
}
