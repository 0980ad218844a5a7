//! What an author is told when a command runs, but not as they meant it to.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::support::{Background, SHORT, Yard, python_bot};

fn told(yard: &Yard, bot: &str) -> String {
    let ran = yard.run(&[&["fight", "artillery", bot, "house:idle"], &SHORT[..]].concat());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stderr
}

#[test]
fn a_silent_bot_is_named_while_it_is_waited_for() {
    let yard = Yard::new();
    yard.write("sleeper.py", python_bot("time.sleep(60 * turn)"));
    let mut mute =
        Background::start(&mut yard.command(&["fight", "artillery", "cmd:sleep 60", "house:idle"]));
    let mut sleeper = Background::start(
        yard.command(&["compare", "artillery", "house:idle", "sleeper.py"]).args(["--jobs", "1"]),
    );
    let said = mute.stderr_line();
    assert!(
        said.starts_with("Waiting for cmd:sleep 60 to answer at start-up.") && said.contains("flush"),
        "{said}"
    );
    assert!(sleeper.stderr_line().starts_with("Waiting for sleeper to answer at "));
}

#[test]
fn a_param_that_the_source_never_mentions_is_pointed_out() {
    let yard = Yard::new();
    for (language, file) in [("python", "python/bot.py"), ("js", "js/bot.js")] {
        yard.json(&["new", "artillery", language, "--lang", language]);
        for bot in [language, file] {
            assert!(!told(&yard, &format!("{bot}@elevation=50")).contains("warning"));
            let warning =
                format!("warning: {bot} never mentions the param `elevaton` (did you mean `elevation`?)\n");
            assert!(told(&yard, &format!("{bot}@trust=1,elevaton=50")).starts_with(&warning));
        }
    }
    yard.write("python/parts/more.py", "SPREAD = 'spread'");
    assert!(!told(&yard, "python@spread=1").contains("warning"));
}

#[test]
fn a_build_that_is_older_than_its_source_is_pointed_out() {
    let yard = Yard::new();
    yard.write("mine/bot.ts", "").write("mine/bot.js", "function act() { return { angle: 120, power: 1 } }");
    let source = File::options().write(true).open(yard.path("mine/bot.ts")).unwrap();
    assert_eq!(told(&yard, "mine"), "");
    source.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(told(&yard, "mine"), "warning: mine/bot.ts has changed since it was built\n");
}

#[test]
fn a_fault_says_where_the_log_can_be_had() {
    let yard = Yard::new();
    yard.write("broken.js", "function act() { throw 1 }");
    assert!(told(&yard, "broken.js").contains("add --log-dir DIR"));
}
