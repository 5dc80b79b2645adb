use games::game::LibraryKind::Native;
use notice::Notices;
use workshop::{Cache, Found, Workshop};

#[test]
fn a_build_that_times_out_is_not_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let source = format!("// {:?}", folder.path());
    std::fs::write(folder.path().join("Cargo.toml"), "package.name = 'slow'\nlib.path = 'lib.rs'")
        .unwrap();
    std::fs::write(folder.path().join("lib.rs"), source).unwrap();
    let cache = Cache { root: concat!(env!("CARGO_TARGET_TMPDIR"), "/cache").into() };
    let (found, mut workshop) =
        (Found::at(folder.path()).unwrap(), Workshop::new(cache, Notices::UNHEARD));
    let usual = std::mem::take(&mut workshop.time_limit);
    let refusal = workshop.prepare(&found, Native).unwrap().unwrap_err();
    assert_eq!(refusal.reason, "did not finish building in 0 s on this machine");
    workshop.time_limit = usual;
    assert!(workshop.prepare(&found, Native).unwrap().is_ok());
}
