//! A rule with the one flaw that `FLAW` names.

use army_api::Rule;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub struct OddRule;

static FLAW: LazyLock<String> = LazyLock::new(|| std::env::var("FLAW").unwrap_or_default());
static CALLS: AtomicU32 = AtomicU32::new(0);

impl Rule for OddRule {
    fn points(values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
        let [ours, theirs] = [first[0], second[0]].map(f64::from);
        match FLAW.as_str() {
            "panics" => [f64::from(values[values.len()]); 2],
            "aborts" => std::process::abort(),
            "hangs" => loop {
                std::thread::park();
            },
            "nan" => [f64::NAN; 2],
            "infinite" => [f64::INFINITY; 2],
            "huge" => [f64::MAX; 2],
            "favours" => [ours + 1.0, theirs],
            "breaks-ties" => [ours + f64::from(first == second), theirs],
            "empty" => [ours, theirs].map(|units| units / (ours + theirs)),
            "global" => [f64::from(CALLS.fetch_add(1, Relaxed)); 2],
            "dawdles" => {
                std::thread::sleep(std::time::Duration::from_millis(5));
                [ours, theirs]
            }
            _ => [ours, theirs].map(|units| units / -3.0),
        }
    }
}

army_api::export! { rule: OddRule }
