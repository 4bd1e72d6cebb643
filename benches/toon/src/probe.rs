//! One measurement in a process of its own, so that no run inherits another's heap. Linux only.

use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::process::Command;
use std::{env, fs};

use agent_help_core::toon::payload::Json;
use agent_help_core::toon::{self, Dialect};
use agent_help_core::{Out, Reply};
use anyhow::{Context, Result, bail, ensure};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rows::{Flat, Irregular, Mixed, Nested, Optional, Row, rows, shuffled, wide};
use crate::write_body;

/// [`speed`](crate::speed) runs the current program with this as its first argument. The program
/// must pass the other arguments to [`probe`] and print the result.
pub const PROBE: &str = "toon-probe";

/// Inputs of fewer rows than this are encoded repeatedly, to take long enough to time.
const MIN_ROWS: usize = 100_000;

/// The code under test.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    SerdeJson,
    Standard,
    /// A whole reply in the AHF dialect.
    Reply,
    /// The same in constant memory.
    Stream,
    SerdeToon,
    ToonFormat,
    /// The data as a file of JSON, read and parsed to a `Value`.
    ParseValue,
    /// The same file, made into the body of a reply.
    Bridge,
}

/// The input. Its size counts rows, except where noted.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Data {
    Flat,
    Mixed,
    Optional,
    Nested,
    Irregular,
    /// Under a key of an object.
    WrappedFlat,
    WrappedOptional,
    /// The columns of 100 rows.
    Columns,
    /// The keys of one object.
    Keys,
    ShuffledKeys,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    /// CPU time, the kernel's included.
    pub seconds: f64,
    /// How far peak resident memory rose, in bytes.
    pub memory: f64,
    pub output: f64,
}

pub fn measure(subject: Subject, data: Data, size: usize) -> Result<Cost> {
    let job = serde_json::to_string(&(subject, data, size))?;
    let output = Command::new(env::current_exe()?).args([PROBE, &job]).output()?;
    ensure!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Takes the measurement that `args` describe. See [`PROBE`].
pub fn probe(args: &[String]) -> Result<String> {
    let (subject, data, size) = serde_json::from_str(args.first().context("no job")?)?;
    let job = Job { subject, size };
    let cost = match data {
        Data::Flat => job.list(kept(rows::<Flat>(size))),
        Data::Mixed => job.list(kept(rows::<Mixed>(size))),
        Data::Optional => job.list(kept(rows::<Optional>(size))),
        Data::Nested => job.list(kept(rows::<Nested>(size))),
        Data::Irregular => job.list(kept(rows::<Irregular>(size))),
        Data::WrappedFlat => job.wrapped::<Flat>(),
        Data::WrappedOptional => job.wrapped::<Optional>(),
        Data::Columns => Job { subject, size: 100 * size }.list(kept(vec![wide(size); 100])),
        Data::Keys => job.value(kept(wide(size))),
        Data::ShuffledKeys => job.value(kept(shuffled(size))),
    };
    Ok(serde_json::to_string(&cost?)?)
}

/// Leaks an input. The process is about to end, and freeing a million rows would only delay that.
fn kept<'a, T>(input: T) -> &'a T {
    Box::leak(Box::new(input))
}

struct Job {
    subject: Subject,
    size: usize,
}

impl Job {
    fn wrapped<R: Row>(&self) -> Result<Cost> {
        #[derive(Serialize)]
        struct Page<R> {
            items: Vec<R>,
        }
        self.value(kept(Page { items: rows::<R>(self.size) }))
    }

    fn list(&self, rows: &[impl Serialize]) -> Result<Cost> {
        match self.subject {
            Subject::Stream => self.run(|sink| send(Reply::stream("items", || rows), sink)),
            _ => self.value(&rows),
        }
    }

    fn value(&self, value: &impl Serialize) -> Result<Cost> {
        match self.subject {
            Subject::SerdeJson => self.run(|sink| Ok(serde_json::to_writer(BufWriter::new(sink), value)?)),
            Subject::Standard => self.run(|sink| Ok(toon::to_writer(sink, value)?)),
            Subject::Reply => self.run(|sink| send(Reply::item("items", value), sink)),
            Subject::SerdeToon => self.run(|sink| Ok(serde_toon::to_writer(sink, value)?)),
            Subject::ToonFormat => self.run(|sink| Ok(sink.write_all(toon_format::encode_default(value)?.as_bytes())?)),
            Subject::ParseValue | Subject::Bridge => self.json_text(value),
            Subject::Stream => bail!("only a list can be streamed"),
        }
    }

    /// The bridge's path through the encoder, without the child process.
    fn json_text(&self, value: &impl Serialize) -> Result<Cost> {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(&serde_json::to_vec(value)?)?;
        self.run(|sink| {
            if self.subject == Subject::Bridge {
                return write_body(&Json(file.as_file(), tempfile::tempfile), Dialect::Ahf, sink);
            }
            let text = fs::read_to_string(file.path())?;
            // Freeing the tree is no part of parsing.
            std::mem::forget(black_box(serde_json::from_str::<Value>(&text)?));
            Ok(sink.write_all(text.as_bytes())?)
        })
    }

    fn run(&self, work: impl Fn(&mut Sink) -> Result<()>) -> Result<Cost> {
        let (mut sink, repeats) = (Sink(0), MIN_ROWS.div_ceil(self.size));
        // Resets the peak to the present.
        fs::write("/proc/self/clear_refs", "5")?;
        let (memory, start) = (peak_memory()?, ProcessTime::now());
        (0..repeats).try_for_each(|_| work(&mut sink))?;
        Ok(Cost {
            seconds: start.elapsed().as_secs_f64() / repeats as f64,
            memory: peak_memory()? - memory,
            output: (sink.0 / repeats) as f64,
        })
    }
}

fn send(reply: Reply<'_>, sink: &mut Sink) -> Result<()> {
    ensure!(Out::default().write(reply, sink)? == 0, "the reply did not encode");
    Ok(())
}

/// Counts bytes. With `io::sink`, the compiler could skip making them.
struct Sink(usize);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += black_box(bytes).len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn peak_memory() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0)
}
