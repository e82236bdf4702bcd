//! Errors and warnings, and their quick fixes.

use std::ops::Range;

use animscript::editor::{Bundle, File, Place};
use gen_lsp_types::{
    Code, CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Message,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, WorkspaceEdit,
};

use super::session::Session;
use super::workspace::{self, Loaded};

pub fn publish(session: &mut Session, name: &str) {
    let Some(Loaded { bundle, faults, .. }) = session.workspace.load(name) else { return };
    let script = bundle.script();
    let diagnostics = if workspace::declares_functions(script) {
        faults.into_iter().map(|(place, why)| error(session, script, &place.range, why)).collect()
    } else {
        let fault =
            faults.into_iter().next().map(|(it, why)| elsewhere(session, script, 0..0, &it, why));
        fault
            .into_iter()
            .chain(bundle.diagnostics().iter().map(|it| convert(session, &bundle, it)))
            .collect()
    };
    let Some(document) = session.workspace.document(name) else { return };
    let (uri, version) = (document.uri.clone(), Some(document.version));
    let parameters = PublishDiagnosticsParams { uri, version, diagnostics };
    session.notify::<PublishDiagnosticsNotification>(parameters);
}

fn convert(session: &Session, bundle: &Bundle, found: &animscript::Diagnostic) -> Diagnostic {
    let script = bundle.script();
    let help = found.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let message = format!("{}{help}", found.message());
    let placed = match bundle.file(found.file()) {
        Some(file) if file.name() == script.name() => {
            error(session, script, &found.span(), message)
        }
        Some(file) => {
            let import = bundle.import_of(file.name()).unwrap_or_default();
            let place = Place { file: file.clone(), range: found.span() };
            elsewhere(session, script, import, &place, message)
        }
        None => error(session, script, &(0..0), found.to_string()),
    };
    let is_needless = matches!(found.code(), "unused" | "unreachable");
    Diagnostic {
        severity: if found.is_error() {
            placed.severity
        } else {
            Some(DiagnosticSeverity::Warning)
        },
        code: Some(Code::String(found.code().to_owned())),
        tags: is_needless.then(|| vec![DiagnosticTag::Unnecessary]),
        ..placed
    }
}

fn error(session: &Session, file: &File, bytes: &Range<usize>, message: String) -> Diagnostic {
    Diagnostic {
        range: session.encoding.range(file, bytes),
        severity: Some(DiagnosticSeverity::Error),
        code: None,
        code_description: None,
        source: Some("animscript".to_owned()),
        message: Message::String(message),
        tags: None,
        related_information: None,
        data: None,
    }
}

/// An error at `bytes` of a script, for a fault in another file that the script needs.
fn elsewhere(
    session: &Session,
    script: &File,
    bytes: Range<usize>,
    fault: &Place,
    message: String,
) -> Diagnostic {
    let (name, line) = (fault.file.short_name(), fault.file.line_of(fault.range.start) + 1);
    let summary = error(session, script, &bytes, format!("{name}:{line}: {message}"));
    let related = DiagnosticRelatedInformation { location: session.location(fault), message };
    Diagnostic { related_information: Some(vec![related]), ..summary }
}

pub fn quick_fixes(
    session: &mut Session,
    asked: CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
    let is_fix =
        |kind: &CodeActionKind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    if asked.context.only.is_some_and(|kinds| !kinds.iter().any(is_fix)) {
        return None;
    }
    let bundle = session.bundle(&asked.text_document)?;
    let script = bundle.script();
    let fix = |found: &animscript::Diagnostic| {
        let new = found.replacement().filter(|_| found.file() == script.name())?;
        let edit = session.edit(script, &found.span(), new);
        // The cursor need only be on the line.
        if edit.range.start.line > asked.range.end.line
            || edit.range.end.line < asked.range.start.line
        {
            return None;
        }
        let title = match (script.text().get(found.span())?.trim(), new.trim()) {
            (old, "") => format!("Remove `{old}`"),
            ("", new) => format!("Add `{new}`"),
            (old, new) => format!("Change `{old}` to `{new}`"),
        };
        let changes = [(asked.text_document.uri.clone(), vec![edit])].into();
        Some(CodeActionResponse::CodeAction(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![convert(session, &bundle, found)]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
            ..Default::default()
        }))
    };
    Some(bundle.diagnostics().iter().filter_map(fix).collect())
}
