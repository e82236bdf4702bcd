//! What an editor has said that it understands, beyond the first version of the protocol.

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Capabilities {
    /// The format that the editor likes best in each place, if it has named any.
    pub hover_format: Option<TextFormat>,
    pub completion_format: Option<TextFormat>,
    pub signature_format: Option<TextFormat>,
    /// An editor that lists the kinds it knows has promised to cope with any other too.
    pub any_completion_kind: bool,
    pub any_document_symbol_kind: bool,
    pub any_workspace_symbol_kind: bool,
    pub nested_symbols: bool,
    pub label_offsets: bool,
    pub active_parameters: bool,
    pub related_information: bool,
    pub diagnostic_tags: bool,
    pub fixes: Option<FixForm>,
    pub preferred_fixes: bool,
    pub prepare_rename: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TextFormat {
    Markdown,
    PlainText,
}

/// How a quick fix can reach the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum FixForm {
    /// A code action that holds its edit.
    Action,
    /// A command, on which the server asks the editor to make the edit.
    Command,
}

impl Capabilities {
    /// Editors bend the types here, so whatever is not as expected counts as unsaid.
    pub fn new(said: &Value) -> Self {
        let (document, workspace) = (&said["textDocument"], &said["workspace"]);
        let (completion, symbols) = (&document["completion"], &document["documentSymbol"]);
        let (diagnostics, actions) = (&document["publishDiagnostics"], &document["codeAction"]);
        let signature = &document["signatureHelp"]["signatureInformation"];
        Self {
            hover_format: first_format(&document["hover"]["contentFormat"]),
            completion_format: first_format(&completion["completionItem"]["documentationFormat"]),
            signature_format: first_format(&signature["documentationFormat"]),
            any_completion_kind: completion["completionItemKind"]["valueSet"].is_array(),
            any_document_symbol_kind: symbols["symbolKind"]["valueSet"].is_array(),
            any_workspace_symbol_kind: workspace["symbol"]["symbolKind"]["valueSet"].is_array(),
            nested_symbols: symbols["hierarchicalDocumentSymbolSupport"] == true,
            label_offsets: signature["parameterInformation"]["labelOffsetSupport"] == true,
            active_parameters: signature["activeParameterSupport"] == true,
            related_information: diagnostics["relatedInformation"] == true,
            // Before version 3.15, this was a boolean.
            diagnostic_tags: diagnostics["tagSupport"].is_object()
                || diagnostics["tagSupport"] == true,
            fixes: match actions["codeActionLiteralSupport"].is_object() {
                true => Some(FixForm::Action),
                false => (workspace["applyEdit"] == true).then_some(FixForm::Command),
            },
            preferred_fixes: actions["isPreferredSupport"] == true,
            prepare_rename: document["rename"]["prepareSupport"] == true,
        }
    }
}

fn first_format(formats: &Value) -> Option<TextFormat> {
    formats.as_array()?.iter().find_map(|format| match format.as_str()? {
        "markdown" => Some(TextFormat::Markdown),
        "plaintext" => Some(TextFormat::PlainText),
        _ => None,
    })
}
