//! Copies the seeds in corpora/fuzz to where `cargo fuzz run` looks for a corpus. libFuzzer writes
//! to that folder too, so it cannot be the one under version control.

use std::path::Path;
use std::{fs, io};

const SEEDS: &str = "../corpora/fuzz";
const CORPUS: &str = "corpus";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={SEEDS}");
    for target in fs::read_dir(SEEDS)? {
        let target = target?;
        let corpus = Path::new(CORPUS).join(target.file_name());
        fs::create_dir_all(&corpus)?;
        for seed in fs::read_dir(target.path())? {
            let seed = seed?;
            let copy = corpus.join(seed.file_name());
            if !copy.exists() {
                fs::copy(seed.path(), &copy)?;
                // A copy newer than this build would have cargo build again.
                fs::File::open(&copy)?.set_modified(seed.metadata()?.modified()?)?;
            }
            // A deleted corpus gets its seeds back.
            println!("cargo::rerun-if-changed={}", copy.display());
        }
    }
    Ok(())
}
