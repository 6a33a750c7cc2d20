//! The compositor's events, gathered in one list so that ordinary code can go through them.

use wayland_client::globals::GlobalListContents;
use wayland_client::protocol::*;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::*;
use wayland_protocols::wp::idle_inhibit::zv1::client::*;
use wayland_protocols::wp::viewporter::client::*;
use wayland_protocols::xdg::decoration::zv1::client::*;
use wayland_protocols::xdg::shell::client::*;
use wayland_protocols::xdg::xdg_output::zv1::client::*;
use wayland_protocols_plasma::idle::client::*;
use wayland_protocols_wlr::layer_shell::v1::client::*;

#[derive(Default)]
pub struct Inbox(pub Vec<Message>);

pub type Handle = QueueHandle<Inbox>;

macro_rules! messages {
    ($($variant:ident: $interface:ty $(, with $data:ty)?;)*) => {
        /// An object, and its event.
        #[allow(dead_code, reason = "an object is not asked for if it is the only one of its kind")]
        pub enum Message {
            $($variant($interface, <$interface as Proxy>::Event),)*
        }

        $(#[allow(unused_parens, reason = "with no data, they are the unit type")]
        impl Dispatch<$interface, ($($data)?)> for Inbox {
            fn event(
                inbox: &mut Self,
                object: &$interface,
                event: <$interface as Proxy>::Event,
                _: &($($data)?),
                _: &Connection,
                _: &Handle,
            ) {
                inbox.0.push(Message::$variant(object.clone(), event));
            }
        })*
    };
}

messages! {
    Registry: wl_registry::WlRegistry, with GlobalListContents;
    Output: wl_output::WlOutput;
    LogicalOutput: zxdg_output_v1::ZxdgOutputV1;
    Seat: wl_seat::WlSeat;
    Keyboard: wl_keyboard::WlKeyboard;
    Pointer: wl_pointer::WlPointer;
    Touch: wl_touch::WlTouch;
    Surface: wl_surface::WlSurface;
    Buffer: wl_buffer::WlBuffer;
    Frame: wl_callback::WlCallback;
    Shell: xdg_wm_base::XdgWmBase;
    ShellSurface: xdg_surface::XdgSurface;
    Toplevel: xdg_toplevel::XdgToplevel;
    Decoration: zxdg_toplevel_decoration_v1::ZxdgToplevelDecorationV1;
    Layer: zwlr_layer_surface_v1::ZwlrLayerSurfaceV1;
    Idle: ext_idle_notification_v1::ExtIdleNotificationV1;
    KdeIdle: org_kde_kwin_idle_timeout::OrgKdeKwinIdleTimeout;
}

macro_rules! ignored {
    ($($interface:ty,)*) => { $(delegate_noop!(Inbox: ignore $interface);)* };
}

ignored! {
    wl_compositor::WlCompositor,
    wl_shm::WlShm,
    wl_shm_pool::WlShmPool,
    wp_viewporter::WpViewporter,
    wp_viewport::WpViewport,
    zxdg_output_manager_v1::ZxdgOutputManagerV1,
    zxdg_decoration_manager_v1::ZxdgDecorationManagerV1,
    zwlr_layer_shell_v1::ZwlrLayerShellV1,
    zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1,
    zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1,
    ext_idle_notifier_v1::ExtIdleNotifierV1,
    org_kde_kwin_idle::OrgKdeKwinIdle,
}
