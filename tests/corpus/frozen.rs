//! The check that no recorded file has been changed, added, renamed or removed.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Failed;
use walkdir::WalkDir;

/// A folder of recordings, which is named after the commit that made them.
pub struct Recording {
    pub commit: &'static str,
    file_count: usize,
    /// The CRC-32 of each file's name, length and bytes, in the order of their paths.
    checksum: u32,
}

pub const RECORDINGS: [Recording; 4] = [
    Recording { commit: "260a2e0", file_count: 922, checksum: 0x3f44_d884 },
    Recording { commit: "a7e274c", file_count: 85, checksum: 0x7a61_7e78 },
    Recording { commit: "683d631", file_count: 74, checksum: 0xa064_28c4 },
    Recording { commit: "bcb3fa2", file_count: 5, checksum: 0x075e_42aa },
];

impl Recording {
    pub fn folder(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus").join(self.commit)
    }

    pub fn verify(&self) -> Result<(), Failed> {
        let (mut count, mut hasher) = (0, crc32fast::Hasher::new());
        for entry in WalkDir::new(self.folder()).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let bytes = fs::read(entry.path())?;
                hasher.update(
                    format!("{} {}\n", entry.file_name().display(), bytes.len()).as_bytes(),
                );
                hasher.update(&bytes);
                count += 1;
            }
        }
        let checksum = hasher.finalize();
        if (count, checksum) == (self.file_count, self.checksum) {
            return Ok(());
        }
        Err(format!(
            "{} has {count} files with the checksum {checksum:#x}, and was recorded with {} and \
             {:#x}. Restore it from git; a corrected result belongs in corrections.rs",
            self.commit, self.file_count, self.checksum
        )
        .into())
    }
}
