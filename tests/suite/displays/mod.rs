//! The real windows, on an X server of the test's own.

mod awake;
mod bus;
mod busy;
mod desk;
mod desktops;
mod dpms;
mod environment;
mod game;
mod hosted;
mod idle;
mod manual;
mod monitors;
mod plugging;
mod preview;
mod recipes;
mod saver;
mod scaling;
mod settings;
mod sleep;
mod wayland;
