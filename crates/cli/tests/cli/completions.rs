use std::process::Command;

use crate::support::{Yard, finish};

/// What bash offers for the last word of a line.
fn offered(yard: &Yard, line: &str) -> String {
    let script = r#"source botyard.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _botyard_with_one_game botyard "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}""#;
    let mut bash = Command::new("bash");
    bash.args(["-c", script, "bash", "botyard"]).args(line.split(' ')).current_dir(yard.path(""));
    finish(&mut bash).stdout.trim().into()
}

#[test]
fn bash_completes_commands_flags_and_games() {
    let yard = Yard::new();
    yard.write("botyard.bash", yard.run(&["completions", "bash"]).stdout);
    for (line, expected) in [
        ("tour", "tournament"),
        ("replay ver", "verify"),
        ("fight robo", "robotank"),
        ("fight laser --rep", "--replay"),
        ("fight laser cou", ""),
        ("new laser mine --lang py", "python"),
        ("serve --games cou", "courier"),
        ("admin rehearse --game art", "artillery"),
        ("tournament laser --games cou", ""),
    ] {
        assert_eq!(offered(&yard, line), expected, "{line}");
    }
}
