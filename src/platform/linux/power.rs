//! Linux's account of the power supplies. Other systems have no such folder.

use std::fs;
use std::path::{Path, PathBuf};

pub fn is_on_battery() -> bool {
    is_on_battery_in(Path::new("/sys/class/power_supply"))
}

fn is_on_battery_in(folder: &Path) -> bool {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    // The battery of a mouse or a headset has the scope of a device.
    let (batteries, chargers): (Vec<PathBuf>, Vec<PathBuf>) = entries
        .map(|entry| entry.path())
        .filter(|supply| read(supply, "scope") != "Device")
        .partition(|supply| read(supply, "type") == "Battery");
    let is_draining = |battery: &PathBuf| read(battery, "status") == "Discharging";
    // A USB charger whose voltage can be set reports 2.
    let is_online = |charger: &PathBuf| matches!(read(charger, "online").as_str(), "1" | "2");
    batteries.iter().any(is_draining) && !chargers.iter().any(is_online)
}

fn read(supply: &Path, property: &str) -> String {
    let text = fs::read_to_string(supply.join(property)).unwrap_or_default();
    text.trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAINING: &str = "type=Battery status=Discharging";
    const FULL: &str = "type=Battery status=Full";
    const MOUSE: &str = "type=Battery status=Discharging scope=Device online=1";
    const UNPLUGGED: &str = "type=Mains online=0";

    fn is_on_battery_with(supplies: &[&str]) -> bool {
        let folder = tempfile::tempdir().unwrap();
        for (number, properties) in supplies.iter().enumerate() {
            let supply = folder.path().join(number.to_string());
            fs::create_dir(&supply).unwrap();
            for property in properties.split(' ') {
                let (name, value) = property.split_once('=').unwrap();
                fs::write(supply.join(name), format!("{value}\n")).unwrap();
            }
        }
        is_on_battery_in(folder.path())
    }

    #[test]
    fn an_unplugged_laptop_is_on_battery() {
        assert!(is_on_battery_with(&[DRAINING]));
        assert!(is_on_battery_with(&[UNPLUGGED, FULL, DRAINING, MOUSE]));
    }

    #[test]
    fn any_charger_outweighs_a_draining_battery() {
        assert!(!is_on_battery_with(&[DRAINING, "type=Mains online=1"]));
        assert!(!is_on_battery_with(&[
            DRAINING,
            UNPLUGGED,
            "type=USB online=2"
        ]));
    }

    #[test]
    fn a_desktop_is_not_on_battery_even_with_a_cordless_mouse() {
        assert!(!is_on_battery_with(&[]));
        assert!(!is_on_battery_with(&[MOUSE]));
        assert!(!is_on_battery_in(Path::new("no such folder")));
    }
}
