//! The precompiled `bits/stdc++.h`. No build waits for it: it is made while a program runs.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::inputs::{DEPENDENCIES, Request};
use super::job::Job;
use super::tool::Tool;
use super::{words, write};
use crate::Error;
use crate::program::cache::Entry;
use crate::program::language::Handling;
use crate::program::system::Order;

pub(super) const EVERYTHING: &str = "bits/stdc++.h";
/// A run that is over by then is spared starting and stopping a compiler.
const DELAY: Duration = Duration::from_millis(300);

pub(super) struct Header {
    compiler: Order,
}

/// Dropping it stops the work, and removes what is half made.
pub(super) struct Chore {
    is_unwanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Header {
    /// `None` if the source has no use for one.
    pub fn for_job(job: &Job) -> Option<Self> {
        let bindings = job.bindings.clone().with("standard", job.language.standards()[0]);
        // With line numbers, it serves the instrumented build as well.
        let lines = (!job.blueprint.sanitize).then_some("-g1");
        let compiler = job.tool(&job.language.build.head(), &bindings).with(lines);
        // Clang never looks for one.
        let is_of_use = job.language.handling == Some(Handling::Cpp)
            && job.file.text.contains(EVERYTHING)
            && !compiler.in_words().contains("clang");
        is_of_use.then_some(Self { compiler: compiler.order })
    }

    fn request(&self) -> Request<'static> {
        let mut key = Tool { order: self.compiler.clone(), cancelled: &|| false }.key();
        key.add(EVERYTHING);
        Request { key, folders: &[] }
    }

    pub fn find(&self) -> Option<Entry> {
        self.request().find()
    }

    pub fn make_meanwhile(self) -> Option<Chore> {
        static MAKING: Mutex<()> = Mutex::new(());
        let is_unwanted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_unwanted);
        let work = move || {
            thread::park_timeout(DELAY);
            if let Some(_only_one) = MAKING.try_lock().ok().filter(|_| !flag.load(Relaxed)) {
                // Without it, builds are only slower.
                let _ = self.request().entry(|draft| self.make(draft, &flag));
            }
        };
        Some(Chore { is_unwanted, thread: Some(thread::Builder::new().spawn(work).ok()?) })
    }

    fn make(&self, draft: &Path, is_unwanted: &AtomicBool) -> Result<(), Error> {
        let (source, output) = (draft.join("all.h"), draft.join(format!("{EVERYTHING}.gch")));
        write(&source, format!("#include <{EVERYTHING}>\n"))?;
        std::fs::create_dir(draft.join("bits"))
            .map_err(|cause| Error::io("write to", draft, cause))?;
        let mut compiler =
            Tool { order: self.compiler.clone(), cancelled: &|| is_unwanted.load(Relaxed) };
        compiler.order.bounds.is_unhurried = true;
        let listing = words!["-MD", "-MF", draft.join(DEPENDENCIES)];
        compiler
            .with(listing)
            .with(words!["-x", "c++-header", &source, "-o", output])
            .compile(&source)
            .map(drop)
    }
}

impl Drop for Chore {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}
