//! The same program under the name that makes `kubectl volume-doctor` work.

fn main() -> std::process::ExitCode {
    volume_doctor::main()
}
