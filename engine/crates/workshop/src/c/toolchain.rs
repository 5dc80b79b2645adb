//! Finds clang and a WASI sysroot, and runs it where it can read nothing else.

use crate::build::confine;
use crate::build::tether::{self, COMPILER_BYTES};
use crate::cache::cannot_write;
use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

pub const INSTALL: &str = "on Debian 12, run `apt install clang lld wasi-libc libc++-14-dev-wasm32 libc++abi-14-dev-wasm32 libclang-rt-14-dev-wasm32`; anywhere else, unpack wasi-sdk in /opt/wasi-sdk, or set WASI_SDK_PATH";
/// From the folder above `bin`: wasi-sdk's, conda's, and Debian's.
const SYSROOTS: [&str; 3] = ["share/wasi-sysroot", "wasm32-wasi/sysroot", ""];
const TARGETS: [&str; 2] = ["wasm32-wasip1", "wasm32-wasi"];

pub struct Toolchain {
    clang: PathBuf,
    /// The folders of its own files.
    readable: Vec<PathBuf>,
    /// The flags that choose WebAssembly.
    pub target: [String; 2],
    pub version: String,
}

pub enum Ran {
    Done,
    /// With what it said.
    Failed(String),
    TimedOut,
}

impl Toolchain {
    pub fn find() -> Option<Self> {
        let path = env::var_os("PATH").unwrap_or_default();
        let sdks = env::var_os("WASI_SDK_PATH")
            .map(PathBuf::from)
            .into_iter()
            .chain(["/opt/wasi-sdk".into()]);
        sdks.map(|sdk| sdk.join("bin"))
            .chain(env::split_paths(&path))
            .find_map(|bin| Self::within(&bin))
    }

    fn within(bin: &Path) -> Option<Self> {
        let clang = bin.join("clang").with_extension(env::consts::EXE_EXTENSION);
        let prefix = bin.canonicalize().ok().filter(|_| clang.is_file())?.parent()?.to_owned();
        let mut choices = SYSROOTS
            .iter()
            .flat_map(|sysroot| TARGETS.map(|target| (prefix.join(sysroot), target)));
        let (sysroot, target) = choices
            .find(|(sysroot, target)| sysroot.join("lib").join(target).join("libc.a").is_file())?;
        let said = Command::new(&clang).arg("--version").output().ok()?.stdout;
        let version = String::from_utf8_lossy(&said).lines().next()?.to_owned();
        let own = ["bin", "include", "lib", "share/wasi-sysroot", "wasm32-wasi"]
            .map(|it| prefix.join(it));
        let readable =
            own.into_iter().chain(["/usr/include", "/usr/libexec"].map(PathBuf::from)).collect();
        Some(Self {
            clang,
            readable,
            target: [format!("--target={target}"), format!("--sysroot={}", sysroot.display())],
            version,
        })
    }

    pub fn run(
        &self,
        folder: &Path,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        limit: Duration,
    ) -> anyhow::Result<Ran> {
        self.run_compiler(self.clang.as_os_str(), folder, arguments, limit)
    }

    /// By clang or by the system's own compiler, either of which the author may have used.
    pub fn compiles_natively(
        &self,
        folder: &Path,
        arguments: &[&str],
        limit: Duration,
    ) -> anyhow::Result<bool> {
        let arguments = [arguments, &["-fsyntax-only"]].concat();
        let passes = |compiler| {
            matches!(self.run_compiler(compiler, folder, &arguments, limit), Ok(Ran::Done))
        };
        let has_passed = [self.clang.as_os_str(), "cc".as_ref()].into_iter().any(passes);
        Ok(notice::interrupt::check().map(|()| has_passed)?)
    }

    fn run_compiler(
        &self,
        compiler: &OsStr,
        folder: &Path,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        limit: Duration,
    ) -> anyhow::Result<Ran> {
        let path = folder.join(".log");
        let log = File::create(&path).map_err(|error| cannot_write(folder, &error))?;
        let mut command = tether::with_memory_limit(compiler, Some(COMPILER_BYTES));
        command
            .args(arguments)
            .current_dir(folder)
            .env_clear()
            .env("TMPDIR", folder)
            .env("TMP", folder);
        command.envs(
            ["PATH", "SystemRoot"].iter().filter_map(|name| Some((name, env::var_os(name)?))),
        );
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let readable: Vec<&Path> = self.readable.iter().map(|it| &**it).collect();
        Ok(match confine::to(folder, &readable, || tether::run(&mut command, limit))? {
            None => Ran::TimedOut,
            Some(exit) if exit.success() => Ran::Done,
            Some(_) => Ran::Failed(String::from_utf8_lossy(&fs::read(path)?).into_owned()),
        })
    }
}
