use botyard_assembler::Config;

use crate::support::{play, run};

/// Prints every channel's count after two ticks, and then channel 2's values.
const HEARER: &str = "
        wait | wait
size:   count eax, ecx | print eax | inc ecx | cmp ecx, 4 | jl size
next:   count eax, 2 | cmp eax, 0 | je done
        read eax, 2 | print eax | wait | jmp next
done:   nop";

#[test]
fn a_message_reaches_the_team_mates_who_listen_and_nobody_else() {
    let sender =
        format!("listen 2 | open 2 | write 7 | write -0.5 | close | open 1 | write 9 | close | {HEARER}");
    let listener = format!("listen 2 | {HEARER}");
    let played = play(&Config::default(), &[(0, &sender), (0, &listener), (0, HEARER), (1, &listener)]);
    let silence = vec![0.0; 4];
    assert_eq!(
        played.printed,
        [silence.clone(), vec![0.0, 0.0, 2.0, 0.0, 7.0, -0.5], silence.clone(), silence]
    );
}

#[test]
fn a_message_leaves_on_closing_and_arrives_in_the_next_tick() {
    let sender = "open 0 | write 1 | call second | close";
    let hearer = "listen 0 | on: count eax, 0 | cmp eax, 0 | je on | print bTime";
    assert_eq!(play(&Config::default(), &[(0, sender), (0, hearer), (1, "")]).printed[1], [1020.0]);
}

#[test]
fn a_buffer_that_overflows_keeps_its_newest_256_values() {
    for pause in ["nop", "wait"] {
        let sender = format!(
            "
message: open 2 | mov ecx, 15
value:   inc eax | write eax | dec ecx | cmp ecx, 0 | jg value
         close | {pause} | cmp eax, 300 | jl message"
        );
        let hearer = format!("listen 2 | call second | {HEARER}");
        let played = play(&Config::default(), &[(0, &sender), (0, &hearer), (1, "")]);
        let expected = [0, 0, 256, 0].into_iter().chain(45..=300);
        assert_eq!(played.printed[1], Vec::from_iter(expected.map(|value| value as f32)));
    }
}

#[test]
fn misuse_of_the_radio_is_a_run_time_error() {
    let cases = [
        ("open 4", "there is no such radio channel"),
        ("listen -1", "there is no such radio channel"),
        ("write 1", "no message is open"),
        ("close", "no message is open"),
        ("open 0 | open 1", "a message is open already"),
        ("open 0 | on: write 1 | inc eax | cmp eax, 17 | jl on", "the message is full"),
        ("on: open 0 | close | inc eax | cmp eax, 33 | jl on", "too many messages in one tick"),
        ("listen 0 | read eax, 0", "there is nothing to read on this channel"),
    ];
    for (source, message) in cases {
        let run = run(source);
        assert_eq!((run.errors, &*run.first_errors[0].message), (1, message), "{source}");
    }
}
