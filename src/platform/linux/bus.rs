//! Asking questions over D-Bus.

use std::collections::HashSet;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::connection::Builder;
use zbus::{Connection, DynamicType, Type, block_on};

/// A service that takes longer than this to answer is taken to have no answer.
const TIMEOUT: Duration = Duration::from_secs(5);

const LIST_NAMES: Method = Method::of("org.freedesktop.DBus", "ListNames");

pub struct Method<'a> {
    pub service: &'a str,
    /// With none, the object's path is the service's name with slashes, as is the custom.
    path: Option<&'a str>,
    interface: &'a str,
    name: &'a str,
}

impl<'a> Method<'a> {
    /// A method of the interface that is named after its `service`.
    pub const fn of(service: &'a str, name: &'a str) -> Self {
        Self {
            service,
            path: None,
            interface: service,
            name,
        }
    }

    /// The method that reads a property, given its interface and its name.
    pub const fn get_property(service: &'a str) -> Self {
        Self::of(service, "Get").in_interface("org.freedesktop.DBus.Properties")
    }

    /// The method that writes one, given those and a value.
    pub const fn set_property(service: &'a str) -> Self {
        Self {
            name: "Set",
            ..Self::get_property(service)
        }
    }

    pub const fn at(mut self, path: &'a str) -> Self {
        self.path = Some(path);
        self
    }

    pub const fn in_interface(self, interface: &'a str) -> Self {
        Self { interface, ..self }
    }
}

#[derive(Clone)]
pub struct Bus(Connection);

impl Bus {
    pub fn session() -> Option<Self> {
        Self::connect(Builder::session())
    }

    pub fn system() -> Option<Self> {
        Self::connect(Builder::system())
    }

    fn connect(builder: Builder) -> Option<Self> {
        let connection = block_on(builder.method_timeout(TIMEOUT).build());
        connection.ok().map(Self)
    }

    /// The services that are running. Only these should be asked anything, because the bus would
    /// start another desktop's service in order to deliver a question.
    pub fn services(&self) -> HashSet<String> {
        let names: Option<Vec<String>> = self.ask(&LIST_NAMES, &());
        names.into_iter().flatten().collect()
    }

    pub fn ask<T: DeserializeOwned + Type>(
        &self,
        method: &Method,
        arguments: &(impl Serialize + DynamicType),
    ) -> Option<T> {
        let usual_path = format!("/{}", method.service.replace('.', "/"));
        let call = self.0.call_method(
            Some(method.service),
            method.path.unwrap_or(&usual_path),
            Some(method.interface),
            method.name,
            arguments,
        );
        block_on(call).ok()?.body().deserialize().ok()
    }
}
