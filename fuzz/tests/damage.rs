//! Each target takes its samples, and survives seeded damage to them.

use std::panic::catch_unwind;

use botyard_core::{Rng, Seed};
use botyard_fuzz::TARGETS;

const CASES: usize = 1500;
const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "-1",
    "63",
    "255",
    "65535",
    "4294967295",
    "18446744073709551615",
    "1e308",
    "1e-308",
    "nan",
];
const MARKS: [&str; 12] = ["\n", "\r", " ", "\0", "\u{feff}", "é", "\"", "[", "]", "{", "(", ","];

fn damage(input: &mut Vec<u8>, rng: &mut Rng) {
    let start = rng.below(input.len() + 1);
    let end = input.len().min(start + 1 + rng.below(24));
    match rng.below(6) {
        0 => drop(input.drain(start..end)),
        1 => drop(input.splice(start..start, Vec::from(&input[start..end]))),
        2 => drop(input.splice(start..start, MARKS[rng.below(MARKS.len())].bytes())),
        3 => input[start..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.below(8)),
        _ => {
            let start = start + input[start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length = input[start..].iter().take_while(|byte| b"0123456789.".contains(byte)).count();
            input.splice(start..start + length, NUMBERS[rng.below(NUMBERS.len())].bytes());
        }
    }
}

fn check(name: &str) {
    let target = TARGETS.iter().find(|target| target.name == name).unwrap();
    let samples = (target.samples)();
    let accepts = |input: &[u8]| {
        catch_unwind(|| (target.feed)(input).is_some())
            .unwrap_or_else(|_| panic!("the input was b\"{}\"", input.escape_ascii()))
    };
    for sample in &samples {
        assert!(accepts(sample), "a sample was refused: {}", sample.escape_ascii());
    }
    let (mut rng, mut accepted) = (Seed(1).stream(name, 0), 0);
    for mut input in samples.into_iter().cycle().take(CASES) {
        (0..=rng.below(3)).for_each(|_| damage(&mut input, &mut rng));
        accepted += usize::from(accepts(&input));
    }
    assert!(
        (1..CASES).contains(&accepted),
        "{accepted} of {CASES} were accepted, so the damage tests little"
    );
}

macro_rules! targets {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

targets!(assembler, maps, packages, logs, replays, wires);
