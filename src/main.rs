fn main() -> std::process::ExitCode {
    volume_doctor::main()
}
