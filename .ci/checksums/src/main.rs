//! Plays on from each save that is named, and prints checksums for `.ci/platforms` to compare.

use std::error::Error;
use std::{env, fs};

use animscript::Runtime;

fn main() -> Result<(), Box<dyn Error>> {
    for path in env::args().skip(1) {
        let mut runtime = Runtime::new();
        runtime.load(&fs::read(&path)?).map_err(|error| format!("{path}: {error}"))?;
        print!("{path}");
        for _ in 0..4 {
            print!(" {:016x}", runtime.checksum());
            runtime.tick(0.3)?;
        }
        println!();
    }
    Ok(())
}
