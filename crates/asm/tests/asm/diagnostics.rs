//! Mistakes in a program's text, and the files that it may read.

use std::fs;
use std::os::unix::fs::symlink;

use botyard_asm::{Executable, Mode, Program, run_alone};
use botyard_core::Seed;
use tempfile::TempDir;

use crate::support::program;

/// Each as `line: message (hint)`.
fn errors(source: &str) -> Vec<String> {
    let errors = Program::from_text("bot.asm", &source.replace('|', "\n"), &[]).unwrap_err();
    errors.0.iter().map(|error| format!("{}: {} ({})", error.line, error.message, error.hint)).collect()
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn printed(folder: &TempDir) -> Vec<f32> {
    let program = Program::from_path(folder.path()).unwrap_or_else(|errors| panic!("{errors}"));
    run_alone(&Executable::new(program, Mode::Play), 1000, Seed(1)).printed
}

#[test]
fn every_error_is_found_in_one_pass_with_a_suggestion() {
    let source = "mvo eax, 1 | top: mov eax, bPosx2 | jmp tpo | add eax | mov 1, eax | top: | x dd 4 | mov eax 1 \
                  | dd v, 1(0) | call std_aim | mov eax, 1e99 | mov eax, eax[1] | nop // why | read esp, 0";
    let expected = [
        "1: unknown instruction `mvo` (did you mean `mov`?)",
        "2: unknown variable `bPosx2` (did you mean `bPosX`?)",
        "3: unknown label `tpo` (did you mean `top`?)",
        "4: `add` takes two operands (write `add d, s`)",
        "5: a constant cannot be changed (the destination comes first, and is a register or a variable)",
        "6: `top` is defined already (it is first defined at bot.asm:2)",
        "7: unknown instruction `x` (write `dd x, value`)",
        "8: unexpected `1` (expected `,` or the end of the line)",
        "9: this is not a count (write a whole number from 1)",
        "10: unknown label `std_aim` (add the line `include \"std.asm\"`)",
        "11: the number is out of range (a value lies within ±3.4e38)",
        "12: `eax` is not a variable (only `dd` makes arrays; for an address, write `[eax+1]`)",
        "13: unexpected `/` (expected a number or a name; a comment starts with `;`)",
        "14: `read` cannot write to `esp` (use another register)",
    ];
    assert_eq!(errors(source), expected);
}

#[test]
fn an_error_shows_its_line() {
    let errors = Program::from_text("hunter.asm", "; é\n    mov eax, bPosx2 ; où\n", &[]).unwrap_err();
    let expected = "\
error: unknown variable `bPosx2`
 --> hunter.asm:2:14
  |
2 |     mov eax, bPosx2 ; où
  |              ^^^^^^ did you mean `bPosX`?";
    assert_eq!(errors.to_string(), expected);
}

#[test]
fn an_instruction_that_must_fail_gets_a_warning() {
    let warnings = program("nop | mov bPosX, 1 | div eax, 0").warnings.0;
    let found = Vec::from_iter(warnings.iter().map(|warning| (warning.line, &*warning.message)));
    assert_eq!(found, [(2, "write to read-only data"), (3, "division by zero")]);
}

#[test]
fn a_program_past_a_limit_is_refused() {
    let limit = |source: &str| errors(source).pop().unwrap();
    assert_eq!(
        limit(&"nop|".repeat(20_000)),
        "16385: the program has too many instructions (the limit is 16384)"
    );
    assert_eq!(
        limit("dd v, 0(12224) | dd w, 0"),
        "2: the program has too many data values (the limit is 12224)"
    );
    assert_eq!(limit("dd v, 0(1e30)"), "1: the program has too many data values (the limit is 12224)");
    assert_eq!(limit(&"oops|".repeat(100_000)), "0: stopped after 100 errors ()");
    assert!(limit(&"include \"std.asm\"|".repeat(1001)).contains("may have 1000 `include` lines"));
    assert!(limit(&format!("include \"{}\"", "a/".repeat(500_000))).contains("may have 200 bytes"));
    assert!(limit(&";".repeat(3 << 20)).contains("may have 2 MiB in all"));
    assert!(limit(&format!("print {}1", "1+".repeat(100_000))).contains("at most 32 numbers"));
}

#[test]
fn too_much_data_is_reported_once_and_hides_no_other_error() {
    assert_eq!(
        errors("jmp nowhere | dd v, 0(20000) | dd w, 0(20000) | mov v, w"),
        [
            "1: unknown label `nowhere` (mark a line with `nowhere:`)",
            "2: the program has too many data values (the limit is 12224)"
        ]
    );
}

#[test]
fn files_as_people_save_them_assemble_alike() {
    let clean = "include \"lib/two.asm\"\ndd v, 1e1 ; café\ntop: add v, two\nprint v\n";
    let forms = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(' ', "\t").trim_end().into(),
        clean.replace(' ', "\u{a0}").into_bytes(),
        clean.to_uppercase().replace('/', "\\").into_bytes(),
        clean.chars().map(|latin_1| latin_1 as u8).collect(),
    ];
    for form in forms {
        assert_eq!(printed(&folder(&[("bot.asm", &form), ("lib/two.asm", b"const Two, 2")])), [12.0]);
    }
    let utf_16 = Vec::from_iter(clean.encode_utf16().flat_map(u16::to_le_bytes));
    let refusal = Program::from_path(folder(&[("bot.asm", &utf_16)]).path()).unwrap_err().refusal();
    assert_eq!(refusal, "cannot read bot.asm: it is not plain text: save it as UTF-8");
}

#[test]
fn an_include_is_found_from_its_includer_and_read_once() {
    let files: [(_, &[u8]); 3] = [
        ("bot.asm", b"include \"lib/a.asm\"\ninclude \"b.asm\"\nprint 3"),
        ("lib/a.asm", b"print 1\ninclude \"../b.asm\"\ninclude \"std.asm\""),
        ("b.asm", b"print 2"),
    ];
    assert_eq!(printed(&folder(&files)), [1.0, 2.0, 3.0]);
}

#[test]
fn an_include_cannot_leave_the_folder_or_loop() {
    let root = folder(&[("outside.asm", b"nop"), ("bot/ring.asm", b"include \"bot.asm\"")]);
    let (outside, bot) = (root.path().join("outside.asm"), root.path().join("bot/bot.asm"));
    symlink(&outside, root.path().join("bot/link.asm")).unwrap();
    let leaves = "an include cannot leave the bot's folder";
    let cases = [
        ("../outside.asm", leaves),
        ("..\\outside.asm", leaves),
        (outside.to_str().unwrap(), leaves),
        ("link.asm", leaves),
        ("ring.asm", "that file would include itself, in a loop"),
        ("missing.asm", "the bot's folder has no such file"),
        (".", "it is not a file"),
    ];
    for (name, hint) in cases {
        fs::write(&bot, format!("include \"{name}\"")).unwrap();
        assert_eq!(Program::from_path(&bot).unwrap_err().0[0].hint, hint, "{name}");
    }
}
