//! No program can crash the host, and the three ways of compiling one agree.

use botyard_asm::{Executable, Mode, Program, run_alone};
use botyard_core::Seed;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const LABELS: usize = 6;
/// `D` is a destination, `S` a source and `L` a place to go.
const FORMS: &str = "mov D,S|lea D,v[eax]|lea D,l0|xchg D,D|push S|pop D|neg D|inc D|dec D|abs D|add D,S|sub D,S|mul D,S|\
    div D,S|mod D,S|min D,S|max D,S|round D|floor D|ceil D|sqr D|sqrt D|exp D|log D|pow D,S|sin D|cos D|tan D|asin D|\
    acos D|atan D|atan2 D,S|rand eax|cmp S,S|cmp S,S|cmp S,S|jmp L|je L|jne L|jl L|jle L|jg L|jge L|call L|call L|ret|\
    nop|wait|drive S|speed S|fire S,S|scan ebx,S,S|scan v[eax],S,S|tile D,S,S|print S|print S|print S|open S|write S|\
    close|listen S|count D,S|read ecx,S";
const PLACES: &str = "eax eax ebx ecx edx esi edi ebp esp v v[2] v[eax] v[v] v[ebx+1] [ecx] [esp] [esp+1] [edx-1] \
    [eax+16319] [esi+16383] [16384] bPosX bTime bReload";
const CONSTANTS: &str = "0 1 2 3 -1 0.5 360 12224 16320 4194304 -12582912 3e38 -3e38 1e-45 l1 l2";
const TARGETS: &str = "l0 l1 l2 l3 l4 l5 l0 l1 l2 l3 l4 l5 eax v[ebx] [esp]";

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn instruction() -> impl Strategy<Value = String> {
    (select(Vec::from_iter(FORMS.split('|'))), any::<[usize; 3]>()).prop_map(|(form, choices)| {
        let mut choices = choices.into_iter();
        let mut choose = |words: &str| {
            let words = Vec::from_iter(words.split(' '));
            words[choices.next().unwrap() % words.len()].to_owned()
        };
        let fill = |letter| match letter {
            'D' => choose(PLACES),
            'S' => choose(&format!("{PLACES} {CONSTANTS}")),
            'L' => choose(TARGETS),
            _ => letter.into(),
        };
        form.chars().map(fill).collect()
    })
}

/// It goes round until time is up, and shows its state on each round. Padding lays it across two functions.
fn source() -> impl Strategy<Value = String> {
    let lines = prop::collection::vec(instruction(), 1..50);
    (lines, any::<[usize; LABELS]>(), select(&[0, 0, 0, 495][..])).prop_map(|(mut lines, places, padding)| {
        for (label, place) in places.into_iter().enumerate() {
            lines.insert(place % (lines.len() + 1), format!("l{label}:"));
        }
        let show = String::from_iter(PLACES.split(' ').take(11).map(|place| format!("print {place}\n")));
        let padding = "nop\n".repeat(padding);
        format!("dd v, 1, l3, l4, 0(5)\njmp top\n{padding}top:\n{}\n{show}jmp top", lines.join("\n"))
    })
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn a_random_program_gives_the_same_result_stepped_as_run(source in source()) {
        let [played, stepped, profiled] = [Mode::Play, Mode::Step, Mode::Profile].map(|mode| {
            let program = Program::from_text("bot.asm", &source, &[]).unwrap();
            let mut run = run_alone(&Executable::new(program, mode), 130_000, Seed(1));
            // Within a tick, stepping lists errors as they happen. A line that fails in two ways may name either.
            run.first_errors.sort_by_key(|error| error.line);
            run.first_errors.iter_mut().for_each(|error| error.message.clear());
            // As text, a NaN equals itself.
            format!("{run:?}")
        });
        prop_assert_eq!(&played, &stepped);
        prop_assert_eq!(&played, &profiled);
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn damaged_text_assembles_or_is_refused_with_a_place(
        lines in prop::collection::vec(instruction(), 1..4),
        damage in prop::collection::vec((any::<usize>(), select(Vec::from_iter("[]()+-*/,:;.\"e0 \t\r\né字\u{301}\u{feff}".chars()))), 1..5),
    ) {
        let mut text = Vec::from_iter(format!("dd v, 1(2)\nconst c, 1e3\ninclude \"a\"\nl0: {}", lines.join("\n")).chars());
        damage.into_iter().for_each(|(place, letter)| text.insert(place % (text.len() + 1), letter));
        if let Err(errors) = Program::from_text("bot.asm", &String::from_iter(text), &[("a", "")]) {
            prop_assert!(errors.0.iter().all(|error| error.line > 0 && error.rendered.contains("bot.asm:")));
        }
    }
}
