//! Cargo's build script: a new file in `presets/` must be embedded too.

fn main() {
    println!("cargo::rerun-if-changed=presets");
}
