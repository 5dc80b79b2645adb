//! The real binary on really built libraries. One test program, because each costs a link.

mod abi;
mod anonymous;
mod autograder;
mod board_ranking;
mod bots;
#[cfg(target_os = "linux")]
mod builds;
mod check;
mod comparing;
mod contest;
mod effects;
#[cfg(unix)]
mod entrants;
mod fuzz;
mod gauntlet;
mod grade;
mod graded;
mod hazards;
mod house_rules;
mod lab;
#[cfg(target_os = "linux")]
mod locks;
mod migration;
mod new;
mod pinned;
mod plugins;
mod replay;
mod rule_plugins;
mod run;
mod sealed;
mod sealed_builds;
mod shards;
#[cfg(target_os = "linux")]
mod signals;
mod start;
mod store;
mod tournament;
mod tutorial;
#[cfg(unix)]
mod watch;
mod workbooks;
