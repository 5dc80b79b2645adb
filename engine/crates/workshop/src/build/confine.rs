//! Keeps the compiler from opening any file but its own and the plugin's.

use std::path::Path;

/// Here only the compiler's own list of what it read says whether a plugin reached out.
#[cfg(not(target_os = "linux"))]
pub fn to<T>(_folder: &Path, _readable: &[&Path], run: impl FnOnce() -> T) -> T {
    run()
}

/// Landlock binds one thread and the processes that it starts, so `run` gets a thread to itself.
#[cfg(target_os = "linux")]
pub fn to<T: Send>(folder: &Path, readable: &[&Path], run: impl FnOnce() -> T + Send) -> T {
    use landlock::{
        AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, path_beneath_rules,
    };

    /// Where the shell and the libraries that a compiler itself needs may be.
    const SYSTEM: [&str; 10] = [
        "/bin",
        "/lib",
        "/lib64",
        "/usr/bin",
        "/usr/lib",
        "/usr/lib64",
        "/nix/store",
        "/etc/ld.so.cache",
        "/dev/null",
        "/dev/urandom",
    ];
    let libraries = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let libraries: Vec<_> =
        std::env::split_paths(&libraries).filter(|it| it.is_absolute()).collect();
    let allowed = SYSTEM.map(Path::new).into_iter().chain(readable.iter().copied()).chain([folder]);
    let allowed = allowed.chain(libraries.iter().map(|path| &**path));
    let restrict = || -> Result<_, RulesetError> {
        let rules = Ruleset::default().handle_access(AccessFs::ReadFile)?.create()?;
        rules.add_rules(path_beneath_rules(allowed, AccessFs::ReadFile))?.restrict_self()
    };
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            // A system without Landlock is told so when the first worker starts.
            let _ = restrict();
            run()
        });
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
