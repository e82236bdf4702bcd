//! The check that no recorded file has been changed, added, renamed or removed.

use std::fs;
use std::path::Path;

use libtest_mimic::Failed;
use walkdir::WalkDir;

const FILE_COUNT: usize = 922;
/// The CRC-32 of each file's name, length and bytes, in the order of their paths.
const CHECKSUM: u32 = 0x3f44_d884;

pub fn verify(folder: &Path) -> Result<(), Failed> {
    let (mut count, mut hasher) = (0, crc32fast::Hasher::new());
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let bytes = fs::read(entry.path())?;
            hasher.update(format!("{} {}\n", entry.file_name().display(), bytes.len()).as_bytes());
            hasher.update(&bytes);
            count += 1;
        }
    }
    let checksum = hasher.finalize();
    if (count, checksum) == (FILE_COUNT, CHECKSUM) {
        return Ok(());
    }
    Err(format!(
        "{} has {count} files with the checksum {checksum:#x}, and was recorded with {FILE_COUNT} \
         and {CHECKSUM:#x}. Restore it from git; a corrected result belongs in corrections.rs",
        folder.display()
    )
    .into())
}
