fn main() -> std::process::ExitCode {
    nashmex::cli_main()
}
