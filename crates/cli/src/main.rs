fn main() -> std::process::ExitCode {
    botyard::run(std::env::args_os()).into()
}
