//! An engine's process. Nothing that it does can block us, and it cannot outlive us.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use framework::__private::Lines;
use framework::{Error, ErrorKind, Result};

/// The most that an engine may say before each answer.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 8 << 20;
const STDERR_KEPT: usize = 2048;
/// How long an engine gets to exit by itself.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Process {
    child: Child,
    /// Dropping it kills the engine and all that the engine has started.
    watchdog: Option<Watchdog>,
    input: Sender<String>,
    lines: Receiver<io::Result<String>>,
    /// The end of its standard error, once that is closed.
    last_words: Receiver<Vec<u8>>,
}

impl Process {
    pub(super) fn spawn(program: &str, arguments: &[String], show_stderr: bool) -> Result<Self> {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        command.stderr(if show_stderr {
            Stdio::inherit()
        } else {
            Stdio::piped()
        });
        let watchdog = Watchdog::over(&mut command)?;
        let mut child = command
            .spawn()
            .map_err(|error| Error::failed(format!("cannot start {program}: {error}")))?;
        let (input, outgoing) = mpsc::channel::<String>();
        let (incoming, lines) = mpsc::sync_channel(16);
        let (farewell, last_words) = mpsc::channel();
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || {
                outgoing
                    .iter()
                    .try_for_each(|line| stdin.write_all(line.as_bytes()))
            });
        }
        if let Some(stdout) = child.stdout.take() {
            let mut stdout = Lines::new(BufReader::new(stdout), MAX_BYTES);
            let next = move || Some(stdout.read().transpose()?.map(|line| line.text));
            thread::spawn(move || {
                std::iter::from_fn(next).try_for_each(|line| incoming.send(line))
            });
        }
        if let Some(stderr) = child.stderr.take() {
            thread::spawn(move || farewell.send(tail(stderr)));
        }
        Ok(Self {
            child,
            watchdog,
            input,
            lines,
            last_words,
        })
    }

    /// A failure shows when the answer does not come.
    pub(super) fn send(&self, line: impl Into<String>) {
        let _ = self.input.send(line.into() + "\n");
    }

    /// Hands each line to `see`, up to the one that starts with `word`, and returns that one.
    pub(super) fn wait_for(
        &mut self,
        word: &str,
        patience: Duration,
        mut see: impl FnMut(&str),
    ) -> Result<String> {
        let (deadline, mut bytes) = (Instant::now() + patience, 0);
        for _ in 0..MAX_LINES {
            let left = deadline.checked_duration_since(Instant::now());
            let line = match left.map_or(Err(RecvTimeoutError::Timeout), |left| {
                self.lines.recv_timeout(left)
            }) {
                Ok(Ok(line)) if bytes + line.len() <= MAX_BYTES => line,
                Ok(_) => break,
                Err(RecvTimeoutError::Timeout) if !matches!(self.child.try_wait(), Ok(Some(_))) => {
                    let message = format!(
                        "the engine did not send {word} within {} ms",
                        patience.as_millis()
                    );
                    return Err(Error::of_kind(ErrorKind::Timeout, message));
                }
                Err(_) => return Err(self.obituary(word)),
            };
            if line.split_whitespace().next() == Some(word) {
                return Ok(line);
            }
            bytes += line.len();
            see(&line);
        }
        let mebibytes = MAX_BYTES >> 20;
        Err(Error::failed(format!(
            "the engine flooded its output: over {MAX_LINES} lines or {mebibytes} MiB before {word}"
        )))
    }

    /// Asks it to exit, and gives it a moment to.
    pub(super) fn quit(mut self) {
        self.send("quit");
        self.wait_for_exit();
    }

    fn wait_for_exit(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn obituary(&mut self, word: &str) -> Error {
        let how = self
            .wait_for_exit()
            .map_or("closed its output".to_owned(), |status| {
                format!("ended ({status})")
            });
        let stderr = self.last_words.recv_timeout(GRACE).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&stderr);
        let last_line = stderr.lines().rfind(|line| !line.trim().is_empty());
        let saying = last_line.map_or(String::new(), |line| {
            format!(", saying \"{:.200}\"", line.trim())
        });
        Error::failed(format!("the engine {how} before it sent {word}{saying}"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.watchdog.take();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn tail(mut stream: impl Read) -> Vec<u8> {
    let (mut kept, mut chunk) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(STDERR_KEPT));
    }
    kept
}

/// Leads the engine's process group, and kills it when our end of a pipe closes. The system closes
/// that however we end, so this covers Ctrl-C and even `kill -9`, which no signal handler could.
struct Watchdog(Child);

impl Watchdog {
    #[cfg(unix)]
    fn over(engine: &mut Command) -> Result<Option<Self>> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", "read _; kill -s KILL 0"])
            .process_group(0);
        let shell = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let shell = shell.map_err(|error| {
            Error::failed(format!("cannot start /bin/sh to watch the engine: {error}"))
        })?;
        engine.process_group(shell.id().cast_signed());
        Ok(Some(Self(shell)))
    }

    /// On Windows, Ctrl-C reaches every process of the console.
    #[cfg(not(unix))]
    fn over(_: &mut Command) -> Result<Option<Self>> {
        Ok(None)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its standard input first.
        let _ = self.0.wait();
    }
}
