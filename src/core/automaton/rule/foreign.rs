//! Telling which family a rule is of when lifereel does not run it, so that its owner knows
//! whether it is a typing error.

use super::names;

/// The rules of von Neumann's self-reproducing machines, for which Golly has an engine apart.
const VON_NEUMANNS_OWN: [&str; 3] = ["jvn29", "nobili32", "hutton32"];

/// The suffixes of the triangular neighbourhoods.
const TRIANGULAR: [&str; 7] = ["l", "le", "lv", "li", "lo", "lb", "lr"];

/// What `rule` looks like, in words that follow "the rule is".
pub fn describe(rule: &str) -> &'static str {
    let rule = names::notation(rule).to_ascii_lowercase();
    // Digits and the marks of birth and survival are always allowed beside the `letters`.
    let is_counts_with = |text: &str, letters: &str| {
        let is_allowed = |c: char| c.is_ascii_digit() || "bs/_ ".contains(c) || letters.contains(c);
        text.chars().all(is_allowed)
    };
    let has_digit = rule.contains(|c: char| c.is_ascii_digit());
    let ends_in = |suffix: &str, letters: &str| {
        let rest = rule.strip_suffix(suffix);
        has_digit && rest.is_some_and(|rest| is_counts_with(rest, letters))
    };
    let is_list_after = |prefix: &str| {
        let rest = rule.strip_prefix(prefix).unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains([',', ';'])
    };
    if VON_NEUMANNS_OWN.contains(&rule.as_str()) {
        "for von Neumann's self-reproducing machines, which are not supported"
    } else if is_list_after("m") || is_list_after("ms,d") {
        "in Margolus notation, which is not supported"
    } else if is_list_after("r") {
        "not well formed for Larger than Life (as R5,C0,M1,S34..58,B34..45,NM is)"
    } else if is_counts_with(&rule, ",") {
        "not well formed (neighbour counts go from 0 to 8)"
    } else if TRIANGULAR.iter().any(|suffix| ends_in(suffix, "cgxyz")) {
        "for a triangular grid, which is not supported"
    } else if ends_in("h", "cg") {
        "not well formed (hexagonal neighbour counts go from 0 to 6)"
    } else if ends_in("v", "cg") {
        "not well formed (von Neumann neighbour counts go from 0 to 4)"
    } else if ends_in("h", "cgomp-") {
        "an isotropic hexagonal rule, which is not supported"
    } else if rule.contains('/') {
        // A table is named after its file, so its name has no slash.
        "not well formed (each count is from 0 to 8, and may have Hensel letters unless the rule \
         ends in V or H)"
    } else {
        "a rule table, or a name that is not known"
    }
}

#[cfg(test)]
mod tests {
    use crate::core::automaton::Rule;

    #[test]
    fn what_does_not_run_is_refused_by_name() {
        for (text, words) in [
            ("JvN29", "self-reproducing"),
            ("Hutton32", "self-reproducing"),
            ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
            ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
            ("B456/S34L", "triangular"),
            ("B4X/S3LV", "triangular"),
            ("B1/S12LE", "triangular"),
            ("B2o/S2m34H", "isotropic hexagonal"),
            ("B2-p/S2HHistory", "isotropic hexagonal"),
            ("B9/S2H", "0 to 6"),
            ("B9/S2V", "0 to 4"),
            ("B2a/S2V", "Hensel letters"),
            ("B2a9/S2", "0 to 8"),
            ("Banks-IX", "not known"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
