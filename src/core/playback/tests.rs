use std::time::Duration;

use super::*;
use crate::core::analysis::samples::{GLIDER, GOSPER_GUN, R_PENTOMINO, world};
use crate::core::automaton::{Rule, Surface};
use crate::core::base::{Rect, Size, Unwatched};
use crate::core::render::{Appearance, Theme};

fn glowing(world: World) -> Playback {
    let shading = Shading::new(&Rule::default(), &Appearance::default(), Theme::GLOWING[0]);
    Playback::new(world, shading.unwrap().into())
}

fn glider() -> Playback {
    glowing(world(GLIDER, Surface::Plane))
}

fn region(row: i64, col: i64) -> Region {
    Region {
        area: Rect::new(Point::new(row, col), Size::new(20, 20)),
        shrink: 1,
    }
}

/// Shows every step of `region` up to `last`, and gives that frame.
fn watch(playback: &mut Playback, last: u64, region: Region) -> Frame {
    for step in playback.world().steps()..last {
        playback.go_to(step, &Unwatched).unwrap();
        playback.frame(region);
    }
    playback.go_to(last, &Unwatched).unwrap();
    playback.frame(region)
}

#[test]
fn a_skip_arrives_with_the_trails_of_a_run_that_was_watched() {
    let mut skipped = glider();
    skipped.play_to(40, 1, region(0, 0), &Unwatched).unwrap();
    assert_eq!(
        skipped.frame(region(0, 0)),
        watch(&mut glider(), 40, region(0, 0))
    );
}

#[test]
fn trails_outlast_a_pan_and_do_not_fade_for_being_looked_at() {
    let mut panned = glider();
    let before = watch(&mut panned, 30, region(0, 0));
    assert_eq!(panned.frame(region(0, 0)), before);
    assert_eq!(
        panned.frame(region(-4, 3)),
        watch(&mut glider(), 30, region(-4, 3))
    );
}

#[test]
fn cells_out_of_sight_have_their_trails_when_the_camera_turns_to_them() {
    let mut turned = glider().with_trail_reach(100);
    watch(&mut turned, 30, region(-60, 40));
    assert_eq!(
        turned.frame(region(0, 0)),
        watch(&mut glider(), 30, region(0, 0))
    );
}

#[test]
fn a_seek_in_any_direction_can_be_stopped_and_resumed() {
    let start = world(R_PENTOMINO, Surface::Plane);
    let mut playback = glowing(start.clone()).rewindable();
    for step in [5000, 4999, 2499, 2539, 0] {
        while !playback.has_reached(step) {
            playback.seek(step, Budget::new(100_000)).unwrap();
        }
        let expected = start.after(step).unwrap();
        assert!(playback.world().runs().eq(expected.runs()), "{step}");
    }
}

#[test]
fn a_giant_whose_step_takes_several_seeks_is_not_taken_for_an_oscillator() {
    let giant = world(GOSPER_GUN, Surface::Plane).after(1 << 30).unwrap();
    let next = giant.steps() + 1;
    let mut playback = glowing(giant).watched();
    while !playback.has_reached(next) {
        playback.seek(next, Budget::new(10_000)).unwrap();
    }
    assert_eq!(playback.verdict(), None);
}

#[test]
fn one_square_can_show_the_whole_plane() {
    let side = 1 << 61;
    let everything = Region {
        area: Rect::around(Point::ORIGIN, Size::new(side, side)),
        shrink: side,
    };
    let squares = everything.sample(&world(GLIDER, Surface::Plane));
    assert_eq!(squares.values(), [1]);
}

#[test]
fn a_player_steps_a_small_board_on_the_spot_and_a_giant_in_the_background() {
    for (side, is_giant) in [(100, false), (8000, true)] {
        let start = world(GLIDER, Surface::Torus(Size::new(side, side)));
        let mut player = Player::new(glowing(start), region(0, 0), 1.0);
        player.seek(4);
        player.update().unwrap();
        assert_eq!(player.is_busy(), is_giant);
        while player.is_busy() {
            assert_eq!(
                player.step(),
                0,
                "the last frame is there to draw meanwhile"
            );
            player.update().unwrap();
        }
        assert_eq!(player.step(), 4);
    }
}

#[test]
fn a_running_player_never_goes_back_for_steps_that_it_dropped_after_a_task_had_taken_them() {
    let start = world(GLIDER, Surface::Torus(Size::new(8000, 8000)));
    let mut player = Player::new(glowing(start).rewindable(), region(0, 0), 1.0);
    player.seek(12);
    player.update().unwrap();
    player.run(Duration::ZERO);
    assert!(player.wanted_step() < 12);
    while player.is_busy() {
        player.update().unwrap();
    }
    assert_eq!(player.step(), 12);
}

#[test]
fn time_blends_from_one_step_to_the_next_and_a_seek_does_not() {
    let paper = Shading::new(&Rule::default(), &Appearance::default(), Theme::PAPER).unwrap();
    let playback = Playback::new(world(GLIDER, Surface::Plane), paper.into());
    let mut player = Player::new(playback, region(0, 0), 1.0);
    let first = player.moment().frame.shades.clone();
    player.run(Duration::from_millis(1250));
    player.update().unwrap();
    assert_eq!(
        (player.earlier_shades(), player.blend()),
        (Some(first), 0.25)
    );
    player.seek(2);
    player.update().unwrap();
    assert_eq!(player.earlier_shades(), None);
}
