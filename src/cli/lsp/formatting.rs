//! Laying a script out as `animscript fmt` does.

use gen_lsp_types::{DocumentFormattingParams, TextEdit};

use super::session::Session;

/// The lines that stay as they are at either end are left out, so that they keep their marks.
pub fn edits(session: &mut Session, asked: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let bundle = session.bundle(&asked.text_document)?;
    let script = Some(bundle.script()).filter(|file| file.is_script())?;
    let (old, new) = (script.text(), animscript::format(script.name(), script.text()).ok()?);
    if old == new {
        return Some(Vec::new());
    }
    let head = shared_length(lines(old), lines(&new));
    let tail = shared_length(lines(&old[head..]).rev(), lines(&new[head..]).rev());
    Some(vec![session.edit(script, &(head..old.len() - tail), &new[head..new.len() - tail])])
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

fn shared_length<'t>(
    old: impl Iterator<Item = &'t str>,
    new: impl Iterator<Item = &'t str>,
) -> usize {
    old.zip(new).map_while(|(old, new)| (old == new).then_some(old.len())).sum()
}
