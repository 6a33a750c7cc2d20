//! A preset keeps hold of its rule table.

use super::*;

/// Its notes have all the quotes that could end a TOML string.
const TABLE: &str = "@RULE Still\nIt is ''' and \"\"\" \\ proof.\n\
                     @TABLE\nn_states:30\nneighborhood:Moore\nsymmetries:none\n@NAMES\n29 last";

#[test]
fn the_tables_file_is_watched_and_a_saved_board_does_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("Still.rule");
    let pattern = folder.path().join("row.rle");
    std::fs::write(&table, TABLE).unwrap();
    std::fs::write(&pattern, "x = 3, y = 1, rule = Still\nA.pE!").unwrap();
    let preset = Preset::load(&Source::File(pattern.clone()), &Overrides::default()).unwrap();
    assert_eq!(preset.files, [pattern, table]);

    let world = std::sync::Arc::new(preset.start(preset.natural_size(), 1).unwrap());
    let saved = save::Draft::of("row", world.clone()).legible().finish();
    let reopened = start(&saved.unwrap()).unwrap();
    assert_eq!(reopened.rule(), world.rule());
    assert_eq!(cells(&reopened), cells(&world));
}
