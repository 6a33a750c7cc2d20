//! GNOME's overview, which would show a cover as one more small window.

use zbus::Variant;

use super::bus::Method;
use super::session::Session;

const SET: Method = Method::set_property("org.gnome.Shell");

pub fn close(session: &Session) {
    if let Some(bus) = session
        .bus()
        .filter(|bus| bus.services().contains(SET.service))
    {
        bus.ask::<()>(&SET, &(SET.service, "OverviewActive", Variant::from(false)));
    }
}
