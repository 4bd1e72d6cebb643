//! A chat service on the loopback interface that follows a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

pub(crate) enum Act {
    /// Sends these bytes and hangs up.
    Send(String),
    /// Keeps the connection open and sends nothing.
    Stall,
}

pub(crate) struct Request {
    /// The request line and the headers.
    pub(crate) head: String,
    pub(crate) body: Value,
}

pub(crate) struct Server {
    pub(crate) url: String,
    requests: Receiver<Request>,
}

impl Server {
    pub(crate) fn start(script: Vec<Act>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let (sender, requests) = channel();
        // It keeps its port until the tests end, so that a retry too many cannot reach another server.
        let script = script.into_iter().chain(std::iter::repeat_with(|| status(410, "the script has ended")));
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for (act, stream) in script.zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                sender.send(read(&stream)).unwrap();
                match act {
                    Act::Send(text) => stream.write_all(text.as_bytes()).unwrap(),
                    Act::Stall => stalled.push(stream),
                }
            }
        });
        Self { url, requests }
    }

    pub(crate) fn requests(&self) -> Vec<Request> {
        self.requests.try_iter().collect()
    }
}

fn read(stream: &TcpStream) -> Request {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n");
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let mut body = vec![0; length.parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    Request { head, body: serde_json::from_slice(&body).unwrap() }
}

/// A response whose headers, each ending in CRLF, need not be true to its body.
pub(crate) fn response(code: u16, headers: &str, body: &str) -> Act {
    Act::Send(format!("HTTP/1.1 {code} X\r\nconnection: close\r\n{headers}\r\n{body}"))
}

pub(crate) fn status(code: u16, body: &str) -> Act {
    response(code, &format!("content-length: {}\r\n", body.len()), body)
}

pub(crate) fn completion(content: Value, finish_reason: &str, usage: Value) -> Act {
    let choice = json!({ "message": { "role": "assistant", "content": content }, "finish_reason": finish_reason });
    status(200, &json!({ "choices": [choice], "usage": usage }).to_string())
}

/// A whole reply that is billed at 110 tokens.
pub(crate) fn says(text: &str) -> Act {
    completion(text.into(), "stop", json!({ "prompt_tokens": 100, "completion_tokens": 10 }))
}
