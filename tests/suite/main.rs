//! Tests of the built program, used as a person or a script would use it.
//!
//! Those that need a display or another program are ignored by plain `cargo test`; `.ci/run` and
//! `.ci/release` install what they need and run them.

mod accessibility;
mod animations;
mod architecture;
mod check;
mod compatibility;
mod courses;
mod decode;
mod defaults;
#[cfg(target_os = "linux")]
mod displays;
mod docs;
mod fates;
#[cfg(unix)]
mod faults;
mod figures;
mod giants;
mod golly;
mod handouts;
#[cfg(all(unix, not(target_os = "macos")))]
mod install;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod looks;
mod loops;
#[cfg(unix)]
mod manual;
mod pages;
mod patterns;
mod peers;
mod reference;
mod sandbox;
mod side_by_side;
mod slides;
mod suited;
mod tables;
mod titles;
#[cfg(unix)]
mod typesetting;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod video;
mod warnings;
#[cfg(unix)]
mod web;
mod worksheets;
