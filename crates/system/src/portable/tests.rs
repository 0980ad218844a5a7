use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::AsFd;

use super::tree::wire_through_relays;
use super::{Tree, sync_folder};

fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn is_readable_within(seconds: i64, fd: impl AsFd) -> bool {
    poll(&mut [PollFd::new(&fd, PollFlags::IN)], Some(&Timespec { tv_sec: seconds, tv_nsec: 0 })).unwrap()
        == 1
}

/// A pipe closes only when every process that holds it has gone.
fn rest_of(pipe: File) -> String {
    assert!(is_readable_within(60, &pipe), "something still holds it");
    io::read_to_string(pipe).unwrap()
}

#[test]
fn a_bot_that_exits_gives_its_status_and_takes_its_children_along() {
    let mut tree = Tree::spawn(&mut shell("sleep 100 & read word; echo $word; exit 3")).unwrap();
    let [mut stdin, stdout, stderr] = tree.take_streams().unwrap().map(File::from);
    assert!(!is_readable_within(0, tree.ended()));
    stdin.write_all(b"hello\n").unwrap();
    assert!(is_readable_within(60, tree.ended()));
    assert_eq!((rest_of(stderr), rest_of(stdout)), (String::new(), "hello\n".into()));
    assert_eq!(tree.end().unwrap().code(), Some(3));
}

#[test]
fn ending_a_tree_kills_all_of_it() {
    let mut tree = Tree::spawn(&mut shell("sleep 100 & echo started; wait")).unwrap();
    let [_stdin, stdout, stderr] = tree.take_streams().unwrap().map(File::from);
    assert_eq!(BufReader::new(stdout).lines().next().unwrap().unwrap(), "started");
    assert_eq!(tree.end(), None);
    assert_eq!(rest_of(stderr), "");
}

#[test]
fn relays_pass_on_everything_before_they_tell_of_the_end() {
    let mut child = shell("cat; echo done >&2").spawn().unwrap();
    let (streams, ended, alive) = wire_through_relays(&mut child).unwrap();
    let [mut stdin, stdout, stderr] = streams.unwrap().map(File::from);
    drop(alive);
    stdin.write_all(b"hello\n").unwrap();
    assert!(!is_readable_within(0, &ended));
    drop(stdin);
    assert!(is_readable_within(60, &ended) && is_readable_within(0, &stderr));
    assert_eq!((rest_of(stdout), rest_of(stderr)), ("hello\n".into(), "done\n".into()));
    child.wait().unwrap();
}

#[test]
fn syncing_a_folder_changes_nothing_and_reports_a_missing_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("replays/0.replay");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, "kept").unwrap();
    sync_folder(folder.path()).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), "kept");
    assert_eq!(sync_folder(&folder.path().join("none")).unwrap_err().kind(), io::ErrorKind::NotFound);
}
