//! An ordinary window.

use std::time::{Duration, Instant};

use wayland_client::WEnum;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_surface;
use wayland_protocols::xdg::decoration::zv1::client::zxdg_decoration_manager_v1::ZxdgDecorationManagerV1;
use wayland_protocols::xdg::decoration::zv1::client::zxdg_toplevel_decoration_v1::{
    self as decoration, Mode,
};

use super::client::Client;
use super::cursor::Cursor;
use super::message::Message;
use super::outputs::Output;
use super::seat::Action;
use super::surface::Surface;
use super::title_bar::{self, Part};
use super::toplevel::{Configuration, Demand, Toplevel};
use crate::core::base::{Canvas, Color, Point, Rect, Result, Size};
use crate::core::render::{Drawing, TrueColor, paint};
use crate::core::show::{Input, Pointer};
use crate::platform::window::{Event, Screen};

/// Wayland does not tell of a desktop's panels, which are seldom taller than this.
const PANELS: usize = 48;

const MIN_SIZE: Size = Size::new(240, 160);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

pub struct Window {
    client: Client,
    // A role must go before its surface.
    toplevel: Toplevel,
    surface: Surface,
    cursor: Cursor,
    title: String,
    /// The logical size of the canvas, for whenever the compositor lets the window choose.
    own_size: Size,
    configuration: Option<Configuration>,
    is_framed_by_compositor: bool,
    outputs_entered: Vec<WlOutput>,
    /// The logical size, the scale, and the rows of pixels in the title bar.
    size: Size,
    scale: f32,
    bar_rows: usize,
    is_bar_stale: bool,
    hovered: Option<Part>,
    is_dragging: bool,
    title_pressed_at: Option<Instant>,
    pointer_in_fullscreen: Pointer,
    has_refreshed: bool,
}

pub fn max_window_size(client: &Client) -> Option<Size> {
    let Size { width, height } = client.outputs.iter().next()?.logical_size();
    Some(Size::new(
        width,
        height.saturating_sub(PANELS + title_bar::HEIGHT),
    ))
}

impl Window {
    pub fn open(client: Client, title: &str, size: Size) -> Self {
        let surface = Surface::new(&client);
        let toplevel = Toplevel::new(&client, &surface, title);
        toplevel
            .proxy
            .set_min_size(MIN_SIZE.width as i32, MIN_SIZE.height as i32);
        if let Some(manager) = client.wayland.bind::<ZxdgDecorationManagerV1>(1..=1) {
            let frame =
                manager.get_toplevel_decoration(&toplevel.proxy, &client.wayland.handle(), ());
            frame.set_mode(Mode::ServerSide);
        }
        surface.proxy.commit();
        // A compositor need not shrink a window that is larger than its output.
        let room = max_window_size(&client).unwrap_or(size);
        Self {
            cursor: Cursor::new(&client),
            client,
            toplevel,
            surface,
            title: title.to_owned(),
            own_size: size.min(room).max(MIN_SIZE),
            configuration: None,
            is_framed_by_compositor: false,
            outputs_entered: Vec::new(),
            size: Size::default(),
            scale: 1.0,
            bar_rows: 0,
            is_bar_stale: true,
            hovered: None,
            is_dragging: false,
            title_pressed_at: None,
            pointer_in_fullscreen: Pointer::Shown,
            has_refreshed: false,
        }
    }

    /// The finest output that the window is on. Until it is on one, any will do.
    fn output(&self) -> Option<&Output> {
        let outputs = &self.client.outputs;
        let entered = outputs
            .iter()
            .filter(|output| self.outputs_entered.contains(&output.proxy));
        entered
            .max_by(|a, b| a.scale().total_cmp(&b.scale()))
            .or(outputs.iter().next())
    }

    fn state(&self) -> Configuration {
        self.configuration.unwrap_or_default()
    }

    fn heed(&mut self, message: &Message) -> Option<Event> {
        self.has_refreshed |= self.surface.heed(message);
        match message {
            Message::Decoration(_, decoration::Event::Configure { mode }) => {
                self.is_framed_by_compositor = *mode == WEnum::Value(Mode::ServerSide);
            }
            Message::Surface(surface, event) if *surface == self.surface.proxy => match event {
                wl_surface::Event::Enter { output } => self.outputs_entered.push(output.clone()),
                wl_surface::Event::Leave { output } => {
                    self.outputs_entered.retain(|own| own != output)
                }
                _ => {}
            },
            _ => {}
        }
        match self.toplevel.heed(message)? {
            Demand::Close => return Some(Event::Closed),
            Demand::Configure(configuration) => self.configuration = Some(configuration),
        }
        self.surface.owe_a_frame();
        None
    }

    /// Makes a new canvas if the window has a new size or scale.
    fn fit(&mut self) -> Result<Option<Event>> {
        let Some(configuration) = self.configuration else {
            return Ok(None);
        };
        let has_bar = !self.is_framed_by_compositor && !configuration.is_fullscreen;
        let bar = if has_bar { title_bar::HEIGHT } else { 0 };
        let own = Size::new(self.own_size.width, self.own_size.height + bar);
        self.size = configuration.size.unwrap_or(own).max(Size::new(1, bar + 2));
        if !configuration.is_fullscreen && !configuration.is_maximised {
            self.own_size = Size::new(self.size.width, self.size.height - bar);
        }
        self.scale = self.output().map_or(1.0, Output::scale);
        let bar_rows = (bar as f32 * self.scale).round() as usize;
        let is_new = self
            .surface
            .fit(&self.client, self.size, self.size.scaled(self.scale))?;
        if std::mem::replace(&mut self.bar_rows, bar_rows) == bar_rows && !is_new {
            return Ok(None);
        }
        self.is_bar_stale = true;
        Ok(Some(Event::Resized(self.canvas().size())))
    }

    /// Gives the frame its share of what the user does, and the show the rest.
    fn act(&mut self, action: Action) -> Option<Event> {
        let [x, y] = self.client.seat.place;
        let is_on_frame =
            self.bar_rows > 0 && !self.is_dragging && !matches!(action, Action::Leave);
        let point = Point::new(y as i64, x as i64);
        let part = title_bar::part_at(self.size, point, !self.state().is_maximised)
            .filter(|_| is_on_frame);
        self.is_bar_stale |= std::mem::replace(&mut self.hovered, part) != part;
        let [x, y] = [x, y].map(|logical| (logical * f64::from(self.scale)).floor() as i64);
        let pixel = Point::new(y - self.bar_rows as i64, x);
        let input = match (action, part) {
            (Action::Key(key), _) => Input::Key(key),
            (Action::Enter, _) => {
                self.cursor.forget();
                Input::Pointer(pixel)
            }
            (Action::Leave, _) => return None,
            (Action::Move, _) => Input::Pointer(pixel),
            (Action::Press, Some(part)) => return self.press(part),
            (Action::Press, None) => {
                self.is_dragging = true;
                Input::Press(pixel)
            }
            (Action::Release, _) => {
                self.is_dragging = false;
                Input::Release
            }
            (Action::OtherButton, Some(_)) => {
                let seat = &self.client.seat;
                self.toplevel.proxy.show_window_menu(
                    &seat.proxy,
                    seat.press,
                    point.col as i32,
                    point.row as i32,
                );
                return None;
            }
            (Action::OtherButton, None) => Input::OtherButton,
            (Action::Scroll(notches), _) => Input::Wheel(notches, pixel),
        };
        Some(Event::Input(input))
    }

    fn press(&mut self, part: Part) -> Option<Event> {
        let (window, seat) = (&self.toplevel.proxy, &self.client.seat);
        let is_second = self
            .title_pressed_at
            .take()
            .is_some_and(|first| first.elapsed() < DOUBLE_CLICK);
        match part {
            Part::Close => return Some(Event::Closed),
            Part::Minimise => window.set_minimized(),
            Part::Edge(edge, _) => window.resize(&seat.proxy, seat.press, edge),
            Part::Title if !is_second => {
                self.title_pressed_at = Some(Instant::now());
                window._move(&seat.proxy, seat.press);
            }
            Part::Title | Part::Maximise if self.state().is_maximised => window.unset_maximized(),
            Part::Title | Part::Maximise => window.set_maximized(),
        }
        None
    }

    fn cursor_shape(&self) -> &'static str {
        match self.hovered {
            Some(Part::Edge(_, shape)) => shape,
            _ if self.state().is_fullscreen && self.pointer_in_fullscreen == Pointer::Hidden => "",
            _ => "left_ptr",
        }
    }
}

impl Screen for Window {
    fn wait(&mut self, timeout: Duration) -> Result<Vec<Event>> {
        self.has_refreshed = false;
        let mut events = Vec::new();
        for message in self.client.receive(timeout)? {
            events.extend(self.heed(&message));
            if let Some(action) = self.client.seat.translate(&message) {
                // A click just after a resize must be judged by the new size.
                events.extend(self.fit()?);
                events.extend(self.act(action));
            }
        }
        events.extend(self.fit()?);
        events.extend(
            self.client
                .seat
                .keyboard
                .repeat()
                .map(Input::Key)
                .map(Event::Input),
        );
        self.cursor
            .show(&self.client, self.cursor_shape(), self.scale);
        self.surface.reclaim(&self.client)?;
        Ok(events)
    }

    fn canvas(&mut self) -> Canvas<'_, Color> {
        self.surface.canvas_below(self.bar_rows)
    }

    fn scale(&self) -> f32 {
        self.scale
    }

    fn refresh_rate(&self) -> Option<f64> {
        Some(self.output()?.refresh_rate)
    }

    fn has_refreshed(&self) -> bool {
        self.has_refreshed
    }

    fn is_ready(&self) -> bool {
        self.surface.is_ready()
    }

    fn toggle_fullscreen(&mut self, pointer: Pointer) -> Result<bool> {
        self.pointer_in_fullscreen = pointer;
        match self.state().is_fullscreen {
            true => self.toplevel.proxy.unset_fullscreen(),
            false => self.toplevel.proxy.set_fullscreen(None),
        }
        Ok(true)
    }

    fn present(&mut self, damage: &[Rect]) -> Result<()> {
        let below_the_bar = Point::new(self.bar_rows as i64, 0);
        let mut damage = Vec::from_iter(damage.iter().map(|area| area.moved(below_the_bar)));
        if std::mem::take(&mut self.is_bar_stale) && self.bar_rows > 0 {
            let mut canvas = self.surface.canvas_below(0);
            let mut drawing = Drawing::clear(canvas.size());
            drawing.overlay(
                title_bar::draw(&self.title, self.size.width, self.hovered),
                self.scale,
            );
            paint(&mut canvas, &mut TrueColor, &drawing.items);
            damage.push(canvas.rect().with_rows(0..below_the_bar.row));
        }
        self.surface.present(&self.client, &damage);
        Ok(())
    }
}
