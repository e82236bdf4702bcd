//! Finding names, and changing them.

use std::collections::HashMap;
use std::rc::Rc;

use animscript::editor::{self, Declaration, File, Kind, Place, Reference};
use gen_lsp_types::{
    BaseSymbolInformation, Definition, DefinitionParams, DefinitionResponse, DocumentHighlight,
    DocumentHighlightKind, DocumentHighlightParams, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, Location, MessageType, PrepareRenameParams, PrepareRenameResult,
    ReferenceParams, RenameParams, ShowMessageNotification, ShowMessageParams, SymbolInformation,
    SymbolKind, WorkspaceEdit, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};

use super::session::{Answer, Session};

/// Editors ask again as the query grows.
const MAX_WORKSPACE_SYMBOLS: usize = 1000;

pub fn definition(session: &mut Session, asked: DefinitionParams) -> Option<DefinitionResponse> {
    let (bundle, offset) = session.locate(&asked.text_document_position_params)?;
    let locations =
        editor::definitions(&bundle, offset).iter().map(|it| session.location(it)).collect();
    Some(DefinitionResponse::Definition(Definition::LocationList(locations)))
}

pub fn references(session: &mut Session, asked: ReferenceParams) -> Option<Vec<Location>> {
    let (bundle, offset) = session.locate(&asked.text_document_position_params)?;
    let mut found = editor::references(&bundle, &session.workspace.bundles(), offset);
    found.retain(|reference| asked.context.include_declaration || !reference.is_declaration);
    Some(found.iter().map(|reference| session.location(&reference.place)).collect())
}

pub fn highlights(
    session: &mut Session,
    asked: DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let (bundle, offset) = session.locate(&asked.text_document_position_params)?;
    let mut found = editor::references(&bundle, &[], offset);
    found.retain(|reference| reference.place.file.name() == bundle.script().name());
    let highlight = |Reference { place, is_declaration }| DocumentHighlight {
        range: session.encoding.range(&place.file, &place.range),
        kind: Some(if is_declaration {
            DocumentHighlightKind::Write
        } else {
            DocumentHighlightKind::Read
        }),
    };
    Some(found.into_iter().map(highlight).collect())
}

pub fn prepare_rename(
    session: &mut Session,
    asked: PrepareRenameParams,
) -> Answer<Option<PrepareRenameResult>> {
    let Some((bundle, offset)) = session.locate(&asked.text_document_position_params) else {
        return Ok(None);
    };
    let bytes = editor::renamable(&bundle, offset)?;
    Ok(Some(PrepareRenameResult::Range(session.encoding.range(bundle.script(), &bytes))))
}

pub fn rename(session: &mut Session, asked: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let Some((bundle, offset)) = session.locate(&asked.text_document_position_params) else {
        return Ok(None);
    };
    let renaming = editor::rename(&bundle, &session.workspace.bundles(), offset, &asked.new_name)?;
    let mut changes = HashMap::new();
    for places in renaming.places.chunk_by(|one, other| one.file.name() == other.file.name()) {
        let edits = places.iter().map(|it| session.edit(&it.file, &it.range, &asked.new_name));
        changes.insert(session.workspace.uri(places[0].file.name()), edits.collect());
    }
    if !renaming.remarks.is_empty() {
        let (kind, message) = (MessageType::Info, renaming.remarks.join(" "));
        session.notify::<ShowMessageNotification>(ShowMessageParams { kind, message });
    }
    Ok(Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }))
}

pub fn document_symbols(
    session: &mut Session,
    asked: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let bundle = session.bundle(&asked.text_document)?;
    let (file, any_kind) = (bundle.script(), session.capabilities.any_document_symbol_kind);
    Some(match session.capabilities.nested_symbols {
        true => {
            DocumentSymbolResponse::DocumentSymbolList(nested(session, file, editor::symbols(file)))
        }
        false => DocumentSymbolResponse::SymbolInformationList(flat(session, file, "", any_kind)),
    })
}

pub fn workspace_symbols(
    session: &mut Session,
    asked: WorkspaceSymbolParams,
) -> Option<WorkspaceSymbolResponse> {
    let bundles = session.workspace.bundles();
    let mut files: Vec<_> = bundles.iter().flat_map(|bundle| bundle.files()).collect();
    files.sort_by_key(|file| file.name());
    files.dedup_by_key(|file| file.name());
    let any_kind = session.capabilities.any_workspace_symbol_kind;
    let found = files.into_iter().flat_map(|file| flat(session, file, &asked.query, any_kind));
    Some(WorkspaceSymbolResponse::SymbolInformationList(
        found.take(MAX_WORKSPACE_SYMBOLS).collect(),
    ))
}

fn nested(session: &Session, file: &File, declarations: Vec<Declaration>) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the field must be filled in")]
    let symbol = |declaration: Declaration| DocumentSymbol {
        name: declaration.name,
        detail: Some(declaration.head),
        kind: symbol_kind(declaration.kind, session.capabilities.any_document_symbol_kind),
        tags: None,
        deprecated: None,
        range: session.encoding.range(file, &declaration.range),
        selection_range: session.encoding.range(file, &declaration.name_range),
        children: Some(nested(session, file, declaration.members)),
    };
    declarations.into_iter().map(symbol).collect()
}

/// The declarations whose names have the letters of `query`, in that order.
fn flat(session: &Session, file: &Rc<File>, query: &str, any_kind: bool) -> Vec<SymbolInformation> {
    let mut pending: Vec<_> =
        editor::symbols(file).into_iter().rev().map(|it| (it, None)).collect();
    let mut found = Vec::new();
    while let Some((Declaration { name, kind, name_range, members, .. }, container_name)) =
        pending.pop()
    {
        pending.extend(members.into_iter().rev().map(|member| (member, Some(name.clone()))));
        let mut letters = name.chars().flat_map(char::to_lowercase);
        if query.trim().to_lowercase().chars().all(|wanted| letters.any(|it| it == wanted)) {
            let location = session.location(&Place { file: file.clone(), range: name_range });
            let kind = symbol_kind(kind, any_kind);
            let base = BaseSymbolInformation { name, kind, tags: None, container_name };
            #[expect(deprecated, reason = "the field must be filled in")]
            found.push(SymbolInformation {
                deprecated: None,
                location,
                base_symbol_information: base,
            });
        }
    }
    found
}

/// Without `any_kind`, it is one that the first version of the protocol has.
fn symbol_kind(kind: Kind, any_kind: bool) -> SymbolKind {
    match kind {
        Kind::Anim | Kind::Test => SymbolKind::Method,
        Kind::Actor => SymbolKind::Class,
        Kind::Property => SymbolKind::Property,
        Kind::Signal | Kind::Event if any_kind => SymbolKind::Event,
        Kind::Signal | Kind::Event => SymbolKind::Field,
        Kind::Function => SymbolKind::Function,
        Kind::Local | Kind::Parameter => SymbolKind::Variable,
        Kind::Clip | Kind::Curve | Kind::Slot | Kind::Keyword | Kind::Constant | Kind::Mark => {
            SymbolKind::Constant
        }
    }
}
