//! Tokens, each with the comments and line breaks that lead up to the token.

use crate::syntax::{Token, TokenKind};

pub(super) struct Piece<'s> {
    /// `None` is the end of the file.
    pub token: Option<Token<'s>>,
    /// The number of line breaks before each comment, and the comment.
    pub comments: Vec<(usize, Token<'s>)>,
    /// How many line breaks there are between the last comment and the token.
    pub breaks: usize,
    pub follows_semicolon: bool,
    /// Whether this is Rhai or the `{` of a block that spans lines.
    pub is_tall: bool,
}

impl Piece<'_> {
    pub fn kind(&self) -> Option<TokenKind> {
        self.token.map(|token| token.kind)
    }

    pub fn is_on_a_new_line(&self) -> bool {
        self.breaks > 0 || self.comments.iter().any(|&(breaks, _)| breaks > 0)
    }

    fn blank() -> Self {
        let comments = Vec::new();
        Self { token: None, comments, breaks: 0, follows_semicolon: false, is_tall: false }
    }
}

pub(super) fn of<'s>(tokens: &[Token<'s>]) -> Vec<Piece<'s>> {
    let (mut pieces, mut next) = (Vec::<Piece>::new(), Piece::blank());
    // The piece of each open `{`, and its line.
    let (mut blocks, mut line) = (Vec::new(), 0);
    for &token in tokens {
        let spans_lines = token.text.contains(['\n', '\r']);
        line += usize::from(spans_lines);
        match token.kind {
            TokenKind::LineBreak => next.breaks += 1,
            TokenKind::Semicolon => next.follows_semicolon = true,
            TokenKind::Comment => next.comments.push((std::mem::take(&mut next.breaks), token)),
            kind => {
                if kind == TokenKind::OpenBrace {
                    blocks.push((pieces.len(), line));
                } else if kind == TokenKind::CloseBrace
                    && let Some((opener, first_line)) = blocks.pop()
                {
                    let is_empty = opener + 1 == pieces.len() && next.comments.is_empty();
                    pieces[opener].is_tall = line > first_line && !is_empty;
                }
                (next.token, next.is_tall) = (Some(token), spans_lines);
                pieces.push(std::mem::replace(&mut next, Piece::blank()));
            }
        }
    }
    pieces.push(next);
    pieces
}
