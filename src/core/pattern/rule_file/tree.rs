//! The `@TREE` section: three settings, and then a line for each node, from the leaves up.

use super::Section;
use crate::core::automaton::table::Tree;
use crate::core::base::Result;
use crate::core::base::words::excerpt;
use crate::core::pattern::lines::strip_label;

pub fn read(section: &Section) -> Result<Tree> {
    let states = section.state_count(setting(section, "num_states")?)?;
    let neighbours = setting(section, "num_neighbors")?;
    let Some(neighbourhood) = Tree::neighbourhood_of(number(section, neighbours)?) else {
        let message = "a tree cannot have so many neighbours; give 4 or 8";
        return Err(section.error(neighbours, message));
    };
    let mut tree = Tree {
        states,
        neighbourhood,
        branches: Vec::new(),
    };
    let mut levels = Vec::new();
    for line in section.lines().skip_while(|line| line.contains('=')) {
        let level = add_node(section, line, &levels, &mut tree)?;
        levels.push(level);
    }

    let promised = setting(section, "num_nodes")?;
    if number(section, promised)? != levels.len() {
        let message = format!(
            "the tree has {} nodes, and not this many; fetch or generate the file again",
            levels.len()
        );
        return Err(section.error(promised, message));
    }
    let root_level = neighbourhood.len() + 1;
    if levels.last() != Some(&root_level) {
        let message = format!("the tree has no root; end it with a node of level {root_level}");
        return Err(section.error(section.lines().last().unwrap_or(promised), message));
    }
    Ok(tree)
}

/// Adds the node on `line` to a `tree` whose nodes so far have these `levels`, and gives its own.
fn add_node(section: &Section, line: &str, levels: &[usize], tree: &mut Tree) -> Result<usize> {
    let states = tree.states;
    let mut words = line.split_whitespace();
    let level = number(section, words.next().unwrap_or(line))?;
    if level == 0 || words.clone().count() != states {
        let message =
            format!("this is not a node; give a level from 1 up, and then {states} numbers");
        return Err(section.error(line, message));
    }
    for word in words {
        let branch = number(section, word)?;
        if level == 1 {
            section.state(word, branch, states)?;
        } else if levels.get(branch) != Some(&(level - 1)) {
            let message = format!(
                "there is no node {branch} of level {} above; nodes are numbered from 0",
                level - 1
            );
            return Err(section.error(word, message));
        }
        tree.branches.push(branch as u32);
    }
    Ok(level)
}

fn setting<'a>(section: &Section<'a>, key: &str) -> Result<&'a str> {
    let value_on = |line| strip_label(line, key)?.trim_start().strip_prefix('=');
    let settings = section.lines().take_while(|line| line.contains('='));
    let value = settings.filter_map(value_on).last();
    value.map(str::trim_start).ok_or_else(|| {
        let message =
            format!("the tree has not given its {key}; put a {key}= line above the nodes");
        section.error(section.title, message)
    })
}

fn number(section: &Section, word: &str) -> Result<usize> {
    word.parse().map_err(|_| {
        let message = format!("unexpected '{}'; give a whole number", excerpt(word));
        section.error(word, message)
    })
}
