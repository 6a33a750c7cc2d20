//! Asking questions over D-Bus.

use std::collections::HashSet;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::connection::Builder;
use zbus::{Connection, DynamicType, Type, block_on};

/// A service that takes longer than this to answer is taken to have no answer.
pub const TIMEOUT: Duration = Duration::from_secs(5);

const LIST_NAMES: Method = Method {
    service: "org.freedesktop.DBus",
    path: "/org/freedesktop/DBus",
    interface: "org.freedesktop.DBus",
    name: "ListNames",
};

pub struct Method<'a> {
    pub service: &'a str,
    pub path: &'a str,
    pub interface: &'a str,
    pub name: &'a str,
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
        let call = self.0.call_method(
            Some(method.service),
            method.path,
            Some(method.interface),
            method.name,
            arguments,
        );
        block_on(call).ok()?.body().deserialize().ok()
    }
}
