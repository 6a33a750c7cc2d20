//! A progress bar that appears only on a terminal, and only once the work has taken a while.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::core::base::{Progress, Result};

/// A bar for anything quicker would only flicker.
const DELAY: Duration = Duration::from_millis(300);

pub struct Bar {
    bar: ProgressBar,
    may_appear: bool,
}

impl Bar {
    pub fn new() -> Self {
        let template = "{bar:40.cyan/blue} {percent:>3}%  {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is sound");
        Self {
            bar: ProgressBar::hidden().with_style(style),
            may_appear: std::io::stderr().is_terminal(),
        }
    }

    pub fn hidden() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            may_appear: false,
        }
    }

    /// Lets `print` write a line without the bar getting in among its words.
    pub fn above(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Progress for Bar {
    fn report(&self, done: u64, total: u64) -> Result<()> {
        if self.may_appear && self.bar.elapsed() > DELAY {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_length(total);
            self.bar.set_position(done);
        }
        Ok(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
