use botyard_core::Seed;
use botyard_runner::{Options, Settings, TextFile, erase};
use serde_json::{Value, json};

use crate::race::{kit, walker};

fn resolve(file: &str, assignments: &[&str]) -> Result<Value, String> {
    let settings = Settings {
        flags: Vec::new(),
        file: Some(TextFile { name: "my.toml".into(), text: file.into() }),
        assignments: assignments.iter().map(|&assignment| assignment.into()).collect(),
        map: None,
    };
    let arena = erase(kit()).arena(&settings).map_err(|error| error.0)?;
    let played = arena.play(&[&walker(), &walker()], Seed(1), Options { record: true, ..Options::default() });
    Ok(played.unwrap().replay.unwrap().header.config)
}

#[test]
fn an_assignment_wins_over_the_file_and_the_file_over_the_default() {
    let config = resolve(
        "\u{feff}steps = 9\r\n[legs]\r\nlongest_stride = 3 # é\r\n",
        &["steps = 5", "label=bare words"],
    );
    assert_eq!(config, Ok(json!({ "steps": 5, "legs": { "longest_stride": 3.0 }, "label": "bare words" })));
    assert_eq!(resolve("[legs]", &["legs={longest_stride=4}"]).unwrap()["legs"]["longest_stride"], 4.0);
}

#[test]
fn a_bad_setting_is_refused_with_its_source_and_cause() {
    for (file, assignment, expected) in [
        (
            "",
            "stpes=3",
            "--set stpes=3: unknown setting `stpes` (did you mean `steps`?); `botyard rules race` lists",
        ),
        ("", "longest_stride=3", "(did you mean `legs.longest_stride`?)"),
        ("", "legs=3", "unknown setting `legs` (did you mean `legs.longest_stride`?)"),
        ("", "steps", "--set steps: expected KEY=VALUE"),
        ("", "steps=-1", "`steps` must be 1 to 100000, not -1"),
        ("", "steps=2.5", "`steps`: expected a whole number, not 2.5"),
        ("", "legs.longest_stride=nan", "must be 0.5 to 10, not nan"),
        ("", "legs.longest_stride=1,5", r#"`legs.longest_stride`: expected a number, not the string "1,5""#),
        ("[arms]", "steps=1", "my.toml: unknown setting `arms`"),
        ("steps = \"3\"", "steps=1", "my.toml: `steps`: expected a whole number"),
        ("\nsteps: 3", "steps=1", "my.toml: TOML parse error at line 2"),
        (
            &format!("steps = {}", "[".repeat(100_000)),
            "steps=1",
            "my.toml: TOML parse error at line 1, column 89: cannot recurse",
        ),
    ] {
        let message = resolve(file, &[assignment]).unwrap_err();
        assert!(message.contains(expected) && message.len() < 1000, "{message}");
    }
}
