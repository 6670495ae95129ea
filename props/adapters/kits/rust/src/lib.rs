//! The plumbline adapter protocol, version 1. You should not need to edit this file.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use serde::{de, Deserialize, Deserializer, Serialize, Serializer};
pub use serde_json::{json, Value};

/// Replies are batched, but never for so long that slow calls could add up to a timeout.
const LONGEST_BATCH: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Line {
    pub from: Point,
    pub to: Point,
}

/// A byte string, which travels as hex.
#[derive(Clone, Debug)]
pub struct Bytes(pub Vec<u8>);

/// A GFF `float`, which travels as its bit pattern.
#[derive(Clone, Copy, Debug)]
pub struct Float(pub f32);

/// A GFF `double`, which travels as its bit pattern.
#[derive(Clone, Copy, Debug)]
pub struct Double(pub f64);

macro_rules! travels_as_hex {
    ($type:ident, $to_bytes:expr, $from_bytes:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&hex::encode($to_bytes(&self.0)))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let bytes = hex::FromHex::from_hex(String::deserialize(deserializer)?);
                bytes.map($from_bytes).map(Self).map_err(de::Error::custom)
            }
        }
    };
}

travels_as_hex!(Bytes, Vec::as_slice, |bytes: Vec<u8>| bytes);
travels_as_hex!(Float, |x: &f32| x.to_be_bytes(), f32::from_be_bytes);
travels_as_hex!(Double, |x: &f64| x.to_be_bytes(), f64::from_be_bytes);

/// Why there is no answer. `?` turns any error into `Error`. A panic counts as a crash.
#[derive(Debug)]
pub enum Refusal {
    /// The library refused the input.
    Error(String),
    /// The case cannot be put to the library at all.
    Skip(String),
}

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Error(error.to_string())
    }
}

pub type Answer<T> = Result<T, Refusal>;

/// Reads one member of a call's arguments, or of any other object.
pub fn get<'a, T: Deserialize<'a>>(object: &'a Value, key: &str) -> Answer<T> {
    T::deserialize(&object[key]).map_err(|error| format!("reading `{key}`: {error}").into())
}

type Handler = Box<dyn FnMut(&Value) -> Answer<String>>;

#[derive(Deserialize)]
struct Request {
    id: u64,
    op: String,
    #[serde(default)]
    args: Value,
}

/// Answers plumbline's calls.
#[must_use]
pub struct Adapter {
    claims: Value,
    handlers: BTreeMap<String, Handler>,
}

impl Adapter {
    pub fn new(name: &str) -> Self {
        Self {
            claims: json!({"name": name, "traits": {}}),
            handlers: BTreeMap::new(),
        }
    }

    /// Says which kinds of file the library reads. The default is all.
    pub fn profiles(mut self, profiles: &[&str]) -> Self {
        self.claims["profiles"] = json!(profiles);
        self
    }

    /// Claims the original's own bytes and quirks.
    pub fn exact(mut self) -> Self {
        self.claims["exact"] = json!(true);
        self
    }

    /// Declares a trait: a limit or a deliberate loss.
    pub fn declare(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.claims["traits"][name] = value.into();
        self
    }

    /// Offers an operation.
    pub fn on<T: Serialize>(
        mut self,
        op: &str,
        mut handler: impl FnMut(&Value) -> Answer<T> + 'static,
    ) -> Self {
        let encoded = move |args: &Value| Ok(serde_json::to_string(&handler(args)?)?);
        self.handlers.insert(op.to_owned(), Box::new(encoded));
        self
    }

    /// Answers until the input ends. All printing goes to standard error.
    pub fn serve(mut self) -> io::Result<()> {
        let mut replies = BufWriter::new(File::from(io::stdout().as_fd().try_clone_to_owned()?));
        rustix::stdio::dup2_stdout(io::stderr())?;
        let mut requests = BufReader::with_capacity(1 << 16, io::stdin());
        let mut line = String::new();
        let mut flushed = Instant::now();
        while requests.read_line(&mut line)? != 0 {
            let mut parser = serde_json::Deserializer::from_str(&line);
            parser.disable_recursion_limit(); // A deep GFF tree nests past the default.
            self.reply(&Request::deserialize(&mut parser)?, &mut replies)?;
            line.clear();
            if !requests.buffer().contains(&b'\n') || flushed.elapsed() > LONGEST_BATCH {
                replies.flush()?;
                flushed = Instant::now();
            }
        }
        Ok(())
    }

    fn reply(&mut self, request: &Request, out: &mut impl Write) -> io::Result<()> {
        let Request { id, op, args } = request;
        let answer = if let Some(handler) = self.handlers.get_mut(op) {
            handler(args)
        } else if op == "hello" {
            self.claims["ops"] = self.handlers.keys().cloned().collect();
            Ok(self.claims.to_string())
        } else {
            Err(Refusal::Skip(format!("{op} is not offered")))
        };
        match answer {
            Ok(json) => writeln!(out, r#"{{"id":{id},"ok":{json}}}"#),
            Err(Refusal::Error(why)) => writeln!(out, "{}", json!({"id": id, "error": why})),
            Err(Refusal::Skip(why)) => writeln!(out, "{}", json!({"id": id, "skip": why})),
        }
    }
}
