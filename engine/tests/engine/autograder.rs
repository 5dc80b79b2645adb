//! `make-zip.sh` refuses an engine that could not start on Gradescope.
//! `scripts/test-installs.sh` runs the autograder itself.
#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use crate::lab::{Lab, workspace};
use std::fs;

#[test]
fn an_engine_for_another_system_is_refused_with_the_remedy() {
    let lab = Lab::with(&[]);
    // Any real program shows what the script looks for, and this one is small.
    let program = fs::read("/bin/sh").unwrap();
    let patched = |from: &[u8], to: &[u8]| {
        let at = program.windows(from.len()).position(|bytes| bytes == from).unwrap();
        [&program[..at], to, &program[at + to.len()..]].concat()
    };
    for (bytes, cause) in [
        (patched(b"\x7fELF", b"\xcf\xfa\xed\xfe"), "is not a Linux program"),
        (patched(b"\x7fELF", b"MZ"), "is not a Linux program"),
        (patched(b"\x3e\0\x01\0\0\0", b"\xb7"), "is not for x86-64"),
        (patched(b"GLIBC_2.2.5\0", b"GLIBC_2.100\0"), "needs glibc 2.100"),
        (patched(b"/lib64/ld-", b"/nix/s/ld-"), "needs the loader /nix/s/ld-"),
    ] {
        lab.write("other", bytes);
        let script = workspace().join("examples/gradescope/make-zip.sh");
        let ran = lab.shell(&format!("ENGINE=other '{}'", script.display()));
        ran.status(1).complains(cause).complains("docker run");
        assert!(!lab.path("autograder.zip").exists());
    }
}
