//! A real browser, driven by WebDriver. It is Chromium, unless `LIFEREEL_BROWSER` is `firefox` or
//! `webkit`.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, wait_until};

// WebDriver has these characters stand for keys.
pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const END: &str = "\u{e010}";
pub const HOME: &str = "\u{e011}";
pub const LEFT: &str = "\u{e012}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";

pub const PHONE: [u32; 2] = [360, 740];

pub struct Browser {
    pub sandbox: Sandbox,
    driver: Child,
    session: String,
    opened: usize,
}

/// The driver's command, and what to ask of it.
fn driver() -> (&'static str, Value) {
    match std::env::var("LIFEREEL_BROWSER").as_deref() {
        Ok("firefox") => (
            "geckodriver",
            json!({"moz:firefoxOptions": {"args": ["-headless"]}}),
        ),
        Ok("webkit") => (
            "xvfb-run -a -s '-screen 0 1600x1000x24' WebKitWebDriver",
            json!({}),
        ),
        _ => {
            let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync";
            let mut flags = Vec::from_iter(flags.split(' '));
            // Chromium will not start as root with its sandbox.
            let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
            flags.extend(is_root.then_some("--no-sandbox"));
            (
                "chromedriver",
                json!({"goog:chromeOptions": {"args": flags}}),
            )
        }
    }
}

impl Browser {
    pub fn start() -> Self {
        let sandbox = Sandbox::new();
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let (command, capabilities) = driver();
        // The timeout ends a browser that hangs, and passes a signal on to all that it has started.
        let line = format!(
            "exec timeout 400 {command} --port={} > log 2>&1",
            address.port()
        );
        let driver = sandbox
            .program("bash")
            .args(["-c", &line])
            .stdin(Stdio::null())
            .spawn()
            .unwrap();
        let mut browser = Self {
            sandbox,
            driver,
            session: format!("http://{address}/session"),
            opened: 0,
        };
        wait_until("the driver listens", || TcpStream::connect(address).is_ok());
        let session = browser.call("", json!({"capabilities": {"alwaysMatch": capabilities}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.call("/window/rect", json!({"width": 1500, "height": 950}));
        browser
    }

    fn request(&self) -> Command {
        let mut curl = self.sandbox.program("curl");
        curl.args(["--silent", "--noproxy", "*", "--header", "Expect:"]);
        curl
    }

    pub fn call(&self, path: &str, body: Value) -> Value {
        self.sandbox.write("request.json", body.to_string());
        let url = format!("{}{path}", self.session);
        let output = self
            .request()
            .args(["--json", "@request.json", &url])
            .output()
            .unwrap();
        let mut answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(answer["value"].get("error").is_none(), "{path}: {answer}");
        answer["value"].take()
    }

    pub fn visit(&self, name: &str) {
        self.call(
            "/url",
            json!({"url": format!("file://{}", self.sandbox.path(name).display())}),
        );
    }

    /// Exports a page, and gives the name of its file.
    pub fn export(&mut self, arguments: &str) -> String {
        self.opened += 1;
        let name = format!("page-{}.html", self.opened);
        self.sandbox.out(&format!("export {arguments} -o {name}"));
        name
    }

    /// Shows a file in a frame of this size on a dark course site, and goes into that frame.
    pub fn frame(&self, name: &str, [width, height]: [u32; 2]) {
        let site = format!("{width}x{height}-{name}");
        self.sandbox.write(
            &site,
            format!(
                "<body style='margin:0;background:black'>\
                 <iframe style='border:0' width={width} height={height} src={name}></iframe>"
            ),
        );
        self.visit(&site);
        self.call("/frame", json!({"id": 0}));
    }

    pub fn wait_for_the_script(&self) {
        wait_until("the script has started", || {
            self.value("$('#controls')?.hidden") == false
        });
    }

    /// Opens the page of these `arguments`, at its first generation.
    pub fn open(&mut self, arguments: &str, size: [u32; 2]) {
        let name = self.export(arguments);
        self.frame(&name, size);
        self.wait_for_the_script();
        self.value("$('#restart')?.click()");
    }

    /// In the `expression`, `$` finds one element and `$$` a list of them.
    pub fn value(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];\
             return {expression}"
        );
        self.call("/execute/sync", json!({"script": script, "args": []}))
    }

    pub fn text(&self, selector: &str) -> String {
        let text = self.value(&format!("$({selector:?}).textContent"));
        text.as_str().unwrap().replace('\u{a0}', " ")
    }

    pub fn is_shown(&self, selector: &str) -> bool {
        self.value(&format!("$({selector:?}).getClientRects().length > 0")) == true
    }

    pub fn click(&self, selector: &str) {
        let found = self.call(
            "/element",
            json!({"using": "css selector", "value": selector}),
        );
        let id = found.as_object().unwrap().values().next().unwrap();
        self.call(
            &format!("/element/{}/click", id.as_str().unwrap()),
            json!({}),
        );
    }

    pub fn click_cell(&self, [row, column]: [usize; 2]) {
        self.click(&cell([row, column]));
    }

    pub fn press(&self, key: &str) {
        let strokes = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.call(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": strokes}]}),
        );
    }
}

/// The selector of a cell on a board that shows.
pub fn cell([row, column]: [usize; 2]) -> String {
    format!(
        "figure:not([hidden]) [aria-rowindex='{}'][aria-colindex='{}']",
        row + 1,
        column + 1
    )
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self
            .request()
            .args(["--request", "DELETE", &self.session])
            .output();
        let _ = Command::new("kill")
            .arg(self.driver.id().to_string())
            .status();
        let _ = self.driver.wait();
    }
}
