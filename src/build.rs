//! Cargo's build script. It watches the presets, which are embedded, and on Windows adds the icon,
//! the version and the manifest.

use std::env;

const RESOURCES: &str = "src/platform/windows/resources";

fn main() {
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rerun-if-changed={RESOURCES}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let outcome = winresource::WindowsResource::new()
        .set_icon(&format!("{RESOURCES}/lifereel.ico"))
        .set_manifest_file(&format!("{RESOURCES}/lifereel.manifest"))
        .set("LegalCopyright", "MIT licence")
        .set("OriginalFilename", "lifereel.exe")
        // Screen Saver Settings lists a screensaver by its first string.
        .append_rc_content("STRINGTABLE { 1, \"lifereel\" }")
        .compile();
    // The program works without them, and a mere type check has no resource compiler.
    if let Err(cause) = outcome {
        println!("cargo::warning=the icon and the manifest are left out: {cause}");
    }
}
