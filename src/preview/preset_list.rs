//! Where the preview is among the presets that it was given.

pub struct PresetList {
    pub index: usize,
    pub count: usize,
    has_moved: bool,
}

impl PresetList {
    pub fn new(index: usize, count: usize) -> Self {
        Self {
            index,
            count,
            has_moved: false,
        }
    }

    /// The first comes after the last.
    pub fn go_on(&mut self) {
        self.go_to((self.index + 1) % self.count);
    }

    pub fn go_back(&mut self) {
        self.go_to((self.index + self.count - 1) % self.count);
    }

    fn go_to(&mut self, index: usize) {
        self.has_moved |= index != self.index;
        self.index = index;
    }

    /// Whether another preset has been asked for since the last call.
    pub fn take_move(&mut self) -> bool {
        std::mem::take(&mut self.has_moved)
    }
}
