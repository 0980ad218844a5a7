use std::process::Command;

use super::work_by_step;
use crate::support::{SHORT, TURNS, Yard};

#[test]
fn one_c_source_plays_alike_as_a_process_and_as_wasm() {
    let yard = Yard::new();
    yard.write("bot.c", include_str!("bot.c")).write("folder/bot.c", "");
    for flags in [&["-o", "native"][..], &["-o", "folder/bot.wasm", "--target=wasm32-wasi"]] {
        let built =
            Command::new("clang").args(["-O2", "bot.c"]).args(flags).current_dir(yard.path("")).status();
        assert!(built.expect("the test needs clang").success());
    }
    yard.fight("./native", &[]).logged("bot.c opens; PATH is set");
    let metered = yard.fight("folder", &["--replay", "match"]);
    metered.has(TURNS, [0, 0, 0]).logged("0: bot slept for 20 ms\n");
    metered.logged("bot.c is not there; PATH is not").logged(": no more input\n");
    assert!(work_by_step(&yard).iter().filter(|&&work| work > 2000).count() == TURNS as usize);
    let header = yard.run(&["replay", "export", "match"]).stdout.lines().next().map(serde_json::from_str);
    let header: serde_json::Value = header.unwrap().unwrap();
    assert!(header["openings"][0]["work"].as_u64() > Some(2000), "{}", header["openings"]);

    let result = |bot| yard.json(&[&["fight", "artillery", bot, bot], &SHORT[..]].concat());
    let (native, metered) = (result("./native"), result("folder/bot.wasm"));
    assert_eq!(native["digest"], metered["digest"]);
    assert_eq!((&native["repeatable"], &metered["repeatable"]), (&false.into(), &true.into()));
}

#[test]
fn an_invalid_module_loses_its_turns_and_the_match_goes_on() {
    let fought = Yard::new().write("mine.wasm", b"\0asm\x01\0\0\0\xff\xff").fight("mine.wasm", &[]);
    fought.has(0, [0, 0, TURNS + 1]).because("not a valid WASI command");
}
