//! libFuzzer on the target that `TARGET` names. It first writes that target's samples to the folder `CORPUS`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use botyard_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("TARGET").expect("scripts/fuzz sets TARGET");
    TARGETS.iter().find(|target| target.name == name).expect("TARGET names a target")
});

fn write_samples() {
    let Some(corpus) = env::var_os("CORPUS") else { return };
    for (index, sample) in (TARGET.samples)().into_iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("sample-{index}")), sample).expect("CORPUS is a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |input: &[u8]| {
    (TARGET.feed)(input);
});
