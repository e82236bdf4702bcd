use serde_json::{Value, json};

use crate::client::{Editor, list};

#[test]
fn it_starts_and_ends_as_the_protocol_says() {
    let code = |reply: Result<Value, Value>| reply.unwrap_err()["code"].clone();
    let mut editor = Editor::uninitialised(&[]);
    assert_eq!(code(editor.request("workspace/symbol", json!({ "query": "" }))), -32002);
    assert_eq!(editor.initialise(json!([]))["serverInfo"]["name"], "animscript");
    assert_eq!(code(editor.request("initialize", json!({}))), -32600);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(code(editor.request("workspace/symbol", json!({ "query": "" }))), -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    let mut hasty = Editor::new();
    hasty.notify("exit", Value::Null);
    assert_eq!(hasty.server.wait().unwrap().code(), Some(1));

    // Its input is empty, as when the editor has crashed.
    assert_eq!(hasty.folder.stdout("lsp"), "");
}

#[test]
fn it_outlives_bad_messages() {
    let mut editor = Editor::new();
    for (body, code) in [
        ("{ not json", -32700),
        ("", -32700),
        (&"[".repeat(10_000), -32700),
        ("[1, 2]", -32600),
        (r#"{"id": 1}"#, -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, -32600),
        (r#"{"id": "a", "method": "no/such"}"#, -32601),
        (r#"{"id": 1, "method": "textDocument/hover"}"#, -32602),
        (
            r#"{"id": 1, "method": "textDocument/hover", "params": {"position": {"line": -1}}}"#,
            -32602,
        ),
    ] {
        editor.send(body);
        assert_eq!(editor.response()["error"]["code"], code, "{body}");
    }
    editor.send_bytes(b"Content-Length: 2\r\n\r\n\xff\xfe and more than was promised");
    assert_eq!(editor.response()["error"]["code"], -32700);
    editor.send_bytes(b"Content-Length: many\r\n\r\nNo-Colon\r\n\r\n");
    editor.send(r#"{"id": 9, "result": null}"#);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 3 }));
    editor.notify("$/cancelRequest", json!({ "id": 1 }));
    let stranger = json!({ "uri": "file:///no/such.anim", "version": 1 });
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": stranger, "contentChanges": [] }),
    );
    let far = json!({ "textDocument": stranger, "position": { "line": 99, "character": 99 } });
    assert_eq!(editor.request("textDocument/hover", far), Ok(Value::Null));
    assert_eq!(editor.check("a.anim", "run it"), ["unknown-anim it"]);
}

#[test]
fn columns_count_what_the_editor_asks_for() {
    for (encoding, column) in [("utf-8", 18), ("utf-16", 14), ("utf-32", 13)] {
        let mut editor = Editor::uninitialised(&[]);
        let greeting =
            editor.initialise(json!({ "general": { "positionEncodings": ["ebcdic", encoding] } }));
        assert_eq!(greeting["capabilities"]["positionEncoding"], encoding);
        let mut at = editor.write("a.anim", "/* 门😀 */ run it");
        let [start, end] = [column, column + 2].map(|it| json!({ "line": 0, "character": it }));
        let range = json!({ "start": start, "end": end });
        assert_eq!(editor.published("a.anim")[0]["range"], range);

        at["textDocument"]["version"] = 99.into();
        at["contentChanges"] = json!([{ "range": range, "text": "other" }]);
        editor.notify("textDocument/didChange", at);
        assert!(editor.published("a.anim")[0]["message"].as_str().unwrap().contains("`other`"));
    }
}

/// Types scripts out, with slips, and asks everything on the way.
#[test]
fn no_half_written_text_makes_a_request_fail() {
    const SLIPS: [&str; 16] = [
        "{",
        "}",
        "(",
        ")",
        "\"",
        "/*",
        ".",
        "\r",
        "😀",
        "门",
        " rhai { fn ",
        "`${",
        "'",
        " on ",
        "=",
        "\\",
    ];
    let scripts = [
        include_str!("../../scripts/hooks.anim"),
        include_str!("../../scripts/coin.anim"),
        include_str!("../../scripts/eases.anim"),
        include_str!("../../scripts/menu.anim"),
        include_str!("../../scripts/hero.anim"),
    ];
    let seeds = std::env::var("SEEDS").map_or(150, |count| count.parse().unwrap());
    let (mut editor, mut offers) = (Editor::new(), 0);
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = scripts[random.usize(..scripts.len())].to_owned();
        let mut insert = |text: &mut String, piece| {
            let at = text.floor_char_boundary(random.usize(..=text.len()));
            text.insert_str(at, piece);
            at
        };
        for slip in 0..seed % 4 {
            insert(&mut text, SLIPS[(seed / 4 + slip * 7) as usize % SLIPS.len()]);
        }
        let cursor = insert(&mut text, "‸");
        if seed % 3 == 0 {
            text.truncate(cursor + '‸'.len_utf8());
        }
        let mut asked = editor.write("a.anim", &text);
        asked["range"] = json!({ "start": asked["position"], "end": asked["position"] });
        asked["newName"] = "renamed".into();
        asked["options"] = json!({ "tabSize": 4, "insertSpaces": true });
        asked["context"] = json!({ "triggerKind": 1, "isRetrigger": false, "includeDeclaration": true, "diagnostics": [] });
        let methods = "completion signatureHelp hover definition references rename documentSymbol \
            documentColor codeAction formatting";
        for method in methods.split(' ') {
            match editor.request(&format!("textDocument/{method}"), asked.clone()) {
                Ok(items) if method == "completion" => offers += list(&items).len(),
                Ok(_) => {}
                Err(error) => {
                    assert_eq!(error["code"], -32803, "{method}, seed {seed}: {error}\n{text}")
                }
            }
        }
    }
    assert!(offers > 0);
}
