//! Between `file:` URIs and paths. Editors spell the same URI in several ways.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// How paths are written.
#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Unix,
    Windows,
}

impl System {
    pub const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// `None` if it is not the URI of a file, as that of a buffer that was never saved is not.
    pub fn path(self, uri: &str) -> Option<String> {
        let (_, rest) =
            uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
        let (host, path) = match rest.strip_prefix("//") {
            Some(rest) if !has_drive(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            other => ("", other.unwrap_or(rest)),
        };
        let [host, path] = [host, path].map(|part| percent_decode_str(part).decode_utf8_lossy());
        let mut path = path.strip_prefix('/').unwrap_or(&path).to_owned();
        if has_drive(&path) {
            path[..1].make_ascii_uppercase();
        }
        let path = match (&*host, self) {
            ("" | "localhost", Self::Windows) if has_drive(&path) => path,
            ("" | "localhost", _) => format!("/{path}"),
            (host, _) => format!("//{host}/{path}"),
        };
        Some(if self == Self::Windows { path.replace('/', "\\") } else { path })
    }

    pub fn uri(self, path: &str) -> String {
        let path = if self == Self::Windows { plain(path).replace('\\', "/") } else { path.into() };
        let opening = match path.starts_with("//") {
            true => "file:",
            false if path.starts_with('/') => "file://",
            false => "file:///",
        };
        format!("{opening}{}", utf8_percent_encode(&path, ESCAPED))
    }
}

/// Without the `\\?\` that Windows puts before a canonical path, after which `..` and `/` fail.
pub fn plain(path: &str) -> String {
    match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => path.strip_prefix(r"\\?\").unwrap_or(path).to_owned(),
    }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::System::{Unix, Windows};

    #[test]
    fn every_spelling_of_a_uri_gives_the_same_path() {
        for uri in [
            "file:///c%3A/My%20Game/%E9%97%A8.anim",
            "file:///C:/My%20Game/%e9%97%a8.anim",
            "file://C:/My Game/门.anim",
            "FILE:/c:/My%20Game/门.anim",
            "file://localhost/C:/My%20Game/门.anim",
        ] {
            assert_eq!(Windows.path(uri).unwrap(), r"C:\My Game\门.anim", "{uri}");
        }
        assert_eq!(Unix.path("untitled:Untitled-1"), None);
    }

    #[test]
    fn paths_come_back_from_their_uris() {
        for (system, path, uri) in [
            (Unix, r"/a b/100%/#1?\门.anim", "file:///a%20b/100%25/%231%3F%5C%E9%97%A8.anim"),
            (Windows, r"C:\a b\c.anim", "file:///C:/a%20b/c.anim"),
            (Windows, r"\\server\art\c.anim", "file://server/art/c.anim"),
        ] {
            assert_eq!(system.uri(path), uri);
            assert_eq!(system.path(uri).unwrap(), path);
        }
        assert_eq!(Windows.uri(r"\\?\C:\c.anim"), "file:///C:/c.anim");
        assert_eq!(Windows.uri(r"\\?\UNC\server\art\c.anim"), "file://server/art/c.anim");
    }
}
