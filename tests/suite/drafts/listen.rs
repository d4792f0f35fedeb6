//! `banrye listen`, with real posts to a listener that each test starts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::STATEMENT;
use crate::common::Desk;

const EXTENSION: &str =
    "Host: localhost\r\nOrigin: moz-extension://1234\r\nContent-Type: application/json";

struct Listener {
    child: Child,
    port: u16,
}

impl Listener {
    fn start(desk: &Desk) -> Self {
        let mut child = desk
            .command("listen --port 0")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { child, port: line.trim().rsplit_once("127.0.0.1:").unwrap().1.parse().unwrap() }
    }

    /// The status of the answer.
    fn send(&self, headers: &str, length: usize, body: &str) -> u16 {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let request =
            format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer[9..12].parse().unwrap()
    }

    fn post(&self, headers: &str, task: &Value) -> u16 {
        let body = task.to_string();
        self.send(headers, body.len(), &body)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn task(name: &str) -> Value {
    json!({
        "name": name, "group": "Judge - Round 1", "url": format!("https://judge.example/{name}"),
        "memoryLimit": 256, "timeLimit": 1500, "testType": "single",
        "tests": [{"input": "3\n4 9 2\n", "output": "9\n"}, {"input": "2\n1 1\n", "output": "1\n"}],
        "input": {"type": "file", "fileName": "towers.in"}, "output": {"type": "stdout"},
        "batch": {"id": "b", "size": 2},
    })
}

fn folders(desk: &Desk) -> Vec<String> {
    let entries =
        std::fs::read_dir(desk.path(".")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries
        .map(|name| name.into_string().unwrap())
        .filter(|name| !name.starts_with('.'))
        .collect();
    names.sort();
    names
}

#[test]
fn a_contest_becomes_folders_that_a_statement_completes() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    for name in ["A. Towers", "B. Towers", "A. Towers"] {
        assert_eq!(listener.post(EXTENSION, &task(name)), 200);
    }
    assert_eq!(folders(&desk), ["A-Towers", "B-Towers"]);
    assert_eq!(desk.read("B-Towers/sample-2.out"), "1\n");
    let sent = desk.read("A-Towers/problem.toml");
    for part in [
        "\"1500ms\"",
        "\"256MB\"",
        "input-file = \"towers.in\"",
        "a: array(n, 1..10)",
        "guessed from the samples",
    ] {
        assert!(sent.contains(part), "{sent}");
    }
    let edited = sent
        .replace("1500ms\"", "3s\" # my machine is slow")
        .replace("unconfirmed = [", "unconfirmed = [\n  \"my own doubt\",");
    desk.write("A-Towers/problem.toml", edited);
    desk.run_with_input("new A-Towers --statement -", STATEMENT).exits(0);
    let completed = desk.read("A-Towers/problem.toml");
    for part in ["\"3s\" # my machine is slow", "my own doubt", "h: array(n, -10^9..10^9)"] {
        assert!(completed.contains(part), "{completed}");
    }
    assert!(
        !completed.contains("guessed") && !desk.path("A-Towers/sample-3.in").exists(),
        "{completed}"
    );
    desk.run("validate A-Towers A-Towers/sample-2.in").exits(0);

    desk.write(
        "B-Towers/problem.toml",
        desk.read("B-Towers/problem.toml").replace("n: 1..10", "n: 1..77"),
    );
    desk.run_with_input("new B-Towers --statement -", STATEMENT).exits(0).says("kept as a comment");
    assert!(desk.read("B-Towers/problem.toml").contains("# n: 1..77\n"));
}

#[test]
fn only_the_extension_is_heard_and_no_name_leads_outside() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    for (headers, status) in [
        (EXTENSION.replace("moz-extension://1234", "https://page.example"), 403),
        (EXTENSION.replace("moz-extension://1234", "null"), 403),
        (EXTENSION.replace("localhost", "page.example:80"), 403),
        (EXTENSION.replace("application/json", "text/plain"), 415),
    ] {
        assert_eq!(listener.post(&headers, &task("A")), status, "{headers}");
    }
    assert_eq!(listener.send(EXTENSION, 1 << 30, ""), 413);
    assert_eq!(listener.post(EXTENSION, &json!({"name": 1})), 400);
    assert_eq!(folders(&desk), [""; 0]);

    let mut escaping = task("../../up\ninput = 1");
    escaping["input"]["fileName"] = json!("../towers.in");
    assert_eq!(listener.post(EXTENSION, &escaping), 200);
    assert_eq!(folders(&desk), ["up-input-1"]);
    assert!(!desk.read("up-input-1/problem.toml").contains("../towers.in"));
    desk.run("validate up-input-1 up-input-1/sample-1.in").exits(0);
}
