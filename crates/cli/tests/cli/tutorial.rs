//! Follows docs/tutorial.md: runs each `sh` block, expects each `text` block of its output, and makes each `diff`.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::support::{Background, Yard, finish};

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

#[test]
fn the_tutorial_does_what_it_says() {
    let yard = Yard::new();
    let (mut output, mut commands) = (String::new(), Vec::new());
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => {
                output = lines.lines().map(|line| run(&yard, line)).collect();
                commands.extend(lines.lines().filter_map(|line| line.strip_prefix("botyard ")));
            }
            ("text", lines) => {
                for part in lines.split(['\n', '…']).map(str::trim) {
                    assert!(output.contains(part), "`{part}` is not in:\n{output}");
                }
            }
            ("diff", lines) => edit(&yard, lines),
            (kind, _) => panic!("nothing checks a block of `{kind}`"),
        }
    }
    for verb in ["new", "fight", "watch", "check", "replay rerun", "compare"] {
        assert!(commands.iter().any(|command| command.starts_with(verb)), "{verb}");
    }
}

#[test]
fn the_bot_on_the_front_page_plays_cleanly_and_beats_random() {
    let (_, rest) = include_str!("../../../../README.md").split_once("```python\n").unwrap();
    let yard = Yard::new();
    yard.write("hunter.py", rest.split_once("```").unwrap().0);
    let compared = yard.json(&["compare", "robotank", "hunter.py", "house:random", "--seed", "1"]);
    assert_eq!((&compared["verdict"], &compared["new"]["corrections"]), (&"better".into(), &0.into()));
}

/// A command that is meant to fail says so in a comment.
fn run(yard: &Yard, line: &str) -> String {
    let words = shlex::split(line).unwrap();
    if words[1] == "watch" {
        let arguments = Vec::from_iter(words[1..].iter().map(String::as_str));
        let mut viewer = Background::start(yard.command(&arguments).arg("--no-open"));
        let said = [viewer.stderr_line(), viewer.stderr_line()];
        assert_eq!(ureq::get(said[1].strip_prefix("viewer at ").unwrap()).call().unwrap().status(), 200);
        return said.join("\n");
    }
    let folder = Path::new(env!("CARGO_BIN_EXE_botyard")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let ran = finish(Command::new("sh").args(["-c", line]).current_dir(yard.path("")).env("PATH", path));
    assert_eq!(ran.status, i32::from(line.ends_with("# fails")), "{line}\n{}{}", ran.stdout, ran.stderr);
    ran.stdout
}

fn edit(yard: &Yard, diff: &str) {
    let side = |left_out| {
        let kept = diff.lines().filter(|line| !line.starts_with(left_out));
        String::from_iter(kept.map(|line| format!("{}\n", line.get(1..).unwrap_or_default())))
    };
    let (source, before) = (yard.read("mine/bot.py"), side('+'));
    assert_eq!(source.matches(&before).count(), 1, "the starter has no such lines:\n{before}");
    yard.write("mine/bot.py", source.replace(&before, &side('-')));
}
