fn main() -> std::process::ExitCode {
    blotto::scorer::main("Blotto", std::env::args_os().skip(1))
}
