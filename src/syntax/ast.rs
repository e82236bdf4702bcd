//! The syntax tree: what was written, in source order.
//!
//! A name is the [`Span`] of its text.

use super::words::{ModifierWord, StatementWord};
use crate::diagnostic::Span;
use crate::value::{BinaryOp, UnaryOp, Value};

#[derive(Debug)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    /// The statement without its hooks.
    pub span: Span,
    pub modifiers: Vec<Modifier>,
    pub hooks: Vec<Hook>,
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    /// A statement whose error has been reported.
    Invalid,

    Import(Expr),
    Include(Expr),
    Prop(Binding),
    Const(Binding),
    Curve(Binding),
    Clip(Box<Clip>),
    Mark(Box<Mark>),
    Blend(Box<Blend>),
    Actor(Box<Actor>),
    Stage(Block),
    Anim(Box<Anim>),
    Test(Box<Test>),

    Let(Binding),
    /// Each target with its value.
    Set(Vec<[Expr; 2]>),
    Tween(Vec<Target>),
    Shake(Expr),
    Punch(Expr),
    Spring(Expr),
    Follow(Expr),
    Play(Expr),
    Release,
    Freeze(Expr),
    Base(Vec<BaseRule>),
    Wait(Expr),
    WaitForever,
    WaitUntil(Expr),
    WaitFor(Box<Expr>, Option<Block>),
    Emit(Box<Call>),
    Signal(Box<Call>),
    Run(Box<Call>),
    Forward(Box<Call>),
    Reverse(Box<Call>),
    Toggle(Box<Call>),
    Reset(Box<Call>),
    Seek(Box<Call>),
    Stop(Expr),
    Break,
    Return,
    Skip,
    Expect(Expr),
    /// The text between the braces.
    Rhai(Span),

    Block(Block),
    Parallel(Block),
    Race(Block),
    Choose(Block),
    States(Block),
    Default(Block),
    Loop(Option<Box<Expr>>, Block),
    For(Box<For>),
    If(Vec<(Expr, Block)>, Option<Block>),
    With(Box<Expr>, Block),
    When(Box<When>),

    Fork(Box<Statement>),
    At(Expr, Box<Statement>),
    Weight(Expr, Box<Statement>),
}

#[derive(Debug)]
pub(crate) struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Modifier {
    pub word: ModifierWord,
    /// The word alone.
    pub span: Span,
    pub value: Option<Expr>,
    /// In `loop gap (a)`, the other reading of the count, for when no function is called `gap`.
    pub count_as_modifier: Option<Box<Modifier>>,
}

#[derive(Debug)]
pub(crate) struct Hook {
    /// The word after `on`.
    pub moment: Span,
    /// The text between the braces.
    pub code: Span,
}

/// `NAME = VALUE`.
#[derive(Debug)]
pub(crate) struct Binding {
    pub name: Span,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Clip {
    /// A name or a text.
    pub name: Expr,
    pub length: Option<Expr>,
    pub marks: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) struct Mark {
    /// A name or a text.
    pub name: Expr,
    pub arguments: Vec<Argument>,
    pub place: MarkPlace,
}

#[derive(Debug)]
pub(crate) enum MarkPlace {
    /// The mark is a statement, and names its own moment.
    Here,
    At(Expr),
    /// The start and the end.
    Window([Expr; 2]),
}

#[derive(Debug)]
pub(crate) struct Blend {
    /// A name or a text.
    pub name: Expr,
    pub input: Expr,
    pub members: Vec<BlendMember>,
}

#[derive(Debug)]
pub(crate) struct BlendMember {
    /// A name or a text.
    pub clip: Expr,
    pub at: Expr,
    pub is_free: bool,
}

#[derive(Debug)]
pub(crate) struct Actor {
    pub name: Span,
    pub size: Option<Expr>,
    pub members: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) struct Anim {
    pub name: Span,
    pub parameters: Vec<Parameter>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Test {
    /// A name or a text.
    pub name: Expr,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: Span,
    pub default: Option<Expr>,
}

/// One property of a tween.
#[derive(Debug)]
pub(crate) struct Target {
    pub place: Expr,
    pub formula: Option<Expr>,
    /// The modifiers that say which way this property goes.
    pub way: Vec<Modifier>,
}

#[derive(Debug)]
pub(crate) struct BaseRule {
    pub clip: Expr,
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug)]
pub(crate) struct For {
    pub item: Span,
    pub index: Option<Span>,
    pub items: Expr,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct When {
    pub signal: Expr,
    pub parameters: Vec<Parameter>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub callee: Expr,
    pub arguments: Vec<Argument>,
}

#[derive(Debug)]
pub(crate) struct Argument {
    pub name: Option<Span>,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The levels of the tree from here down, which bound the recursion of any walk.
    pub(super) height: u16,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    /// An expression whose error has been reported.
    Invalid,
    /// A number, a colour or a text.
    Literal(Box<Value>),
    Name,
    /// What is before the dot, and the name, text or parentheses that follow.
    Member(Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    Call(Box<Call>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// Plain grouping with one item, and a vector with more.
    Parentheses(Box<[Expr]>),
    List(Box<[Expr]>),
    /// The brackets after `through`.
    Keys(Box<[Key]>),
    /// What stands before the `%` of a key's time, or of a place in a timeline or a clip.
    Percentage(Box<Expr>),
}

#[derive(Debug)]
pub(crate) struct Key {
    pub value: Expr,
    pub time: Option<Expr>,
    pub ease: Option<Expr>,
}

impl Statement {
    /// The path of an `import` or an `include`.
    pub fn imported_path(&self) -> Option<&Expr> {
        match &self.kind {
            StatementKind::Import(path) | StatementKind::Include(path) => Some(path),
            _ => None,
        }
    }

    /// The time of an `at`, forked or not, which counts from the start of the block.
    pub fn scheduled_time(&self) -> Option<&Expr> {
        match &self.kind {
            StatementKind::At(time, _) => Some(time),
            StatementKind::Fork(inner) => inner.scheduled_time(),
            _ => None,
        }
    }
}

impl StatementKind {
    /// The statement's row in the table of words. A plain block has none.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn word(&self) -> Option<StatementWord> {
        Some(match self {
            Self::Invalid | Self::Block(_) => return None,
            Self::Import(..) => StatementWord::Import,
            Self::Include(..) => StatementWord::Include,
            Self::Prop(..) => StatementWord::Prop,
            Self::Const(..) => StatementWord::Const,
            Self::Curve(..) => StatementWord::Curve,
            Self::Clip(..) => StatementWord::Clip,
            Self::Mark(..) => StatementWord::Mark,
            Self::Blend(..) => StatementWord::Blend,
            Self::Actor(..) => StatementWord::Actor,
            Self::Stage(..) => StatementWord::Stage,
            Self::Anim(..) => StatementWord::Anim,
            Self::Test(..) => StatementWord::Test,
            Self::Let(..) => StatementWord::Let,
            Self::Set(..) => StatementWord::Set,
            Self::Tween(..) => StatementWord::Tween,
            Self::Shake(..) => StatementWord::Shake,
            Self::Punch(..) => StatementWord::Punch,
            Self::Spring(..) => StatementWord::Spring,
            Self::Follow(..) => StatementWord::Follow,
            Self::Play(..) => StatementWord::Play,
            Self::Release => StatementWord::Release,
            Self::Freeze(..) => StatementWord::Freeze,
            Self::Base(..) => StatementWord::Base,
            Self::Wait(..) => StatementWord::Wait,
            Self::WaitForever => StatementWord::WaitForever,
            Self::WaitUntil(..) => StatementWord::WaitUntil,
            Self::WaitFor(..) => StatementWord::WaitFor,
            Self::Emit(..) => StatementWord::Emit,
            Self::Signal(..) => StatementWord::Signal,
            Self::Run(..) => StatementWord::Run,
            Self::Forward(..) => StatementWord::Forward,
            Self::Reverse(..) => StatementWord::Reverse,
            Self::Toggle(..) => StatementWord::Toggle,
            Self::Reset(..) => StatementWord::Reset,
            Self::Seek(..) => StatementWord::Seek,
            Self::Stop(..) => StatementWord::Stop,
            Self::Break => StatementWord::Break,
            Self::Return => StatementWord::Return,
            Self::Skip => StatementWord::Skip,
            Self::Expect(..) => StatementWord::Expect,
            Self::Rhai(..) => StatementWord::Rhai,
            Self::Parallel(..) => StatementWord::Parallel,
            Self::Race(..) => StatementWord::Race,
            Self::Choose(..) => StatementWord::Choose,
            Self::States(..) => StatementWord::States,
            Self::Default(..) => StatementWord::Default,
            Self::Loop(..) => StatementWord::Loop,
            Self::For(..) => StatementWord::For,
            Self::If(..) => StatementWord::If,
            Self::With(..) => StatementWord::With,
            Self::When(..) => StatementWord::When,
            Self::Fork(..) => StatementWord::Fork,
            Self::At(..) => StatementWord::At,
            Self::Weight(..) => StatementWord::Weight,
        })
    }
}

impl Clip {
    /// The marks that are windows, and so declare a property.
    pub fn windows(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Mark(mark) if matches!(mark.place, MarkPlace::Window(_)) => {
                Some(&**mark)
            }
            _ => None,
        })
    }
}

impl Expr {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn new(kind: ExprKind, span: Span) -> Self {
        let highest = |exprs: &[Self]| exprs.iter().map(|expr| expr.height).max();
        let below = match &kind {
            ExprKind::Invalid | ExprKind::Literal(_) | ExprKind::Name => None,
            ExprKind::Member(pair) | ExprKind::Index(pair) | ExprKind::Binary(_, pair) => {
                highest(&**pair)
            }
            ExprKind::Call(call) => {
                let arguments = call.arguments.iter().map(|argument| argument.value.height);
                arguments.chain([call.callee.height]).max()
            }
            ExprKind::Unary(_, operand) | ExprKind::Percentage(operand) => Some(operand.height),
            ExprKind::Keys(keys) => keys.iter().flat_map(Key::operands).map(|it| it.height).max(),
            ExprKind::Parentheses(items) | ExprKind::List(items) => highest(items),
        };
        Self { kind, span, height: below.map_or(0, |height| height + 1) }
    }

    /// Shows `visit` each bare name that this reads as a value.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn for_each_name(&self, visit: &mut impl FnMut(Span)) {
        let mut inside = |expr: &Self| expr.for_each_name(visit);
        match &self.kind {
            ExprKind::Name => visit(self.span),
            ExprKind::Invalid | ExprKind::Literal(_) => {}
            ExprKind::Member(pair) => inside(&pair[0]),
            ExprKind::Index(pair) | ExprKind::Binary(_, pair) => pair.iter().for_each(inside),
            ExprKind::Call(call) => call.arguments.iter().map(|it| &it.value).for_each(inside),
            ExprKind::Unary(_, only) | ExprKind::Percentage(only) => inside(only),
            ExprKind::Parentheses(items) | ExprKind::List(items) => items.iter().for_each(inside),
            ExprKind::Keys(keys) => keys.iter().flat_map(Key::operands).for_each(inside),
        }
    }

    pub fn as_literal(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// What is before the last dot, if there is one, and what follows.
    pub fn split_prefix(&self) -> (Option<&Self>, &Self) {
        match &self.kind {
            ExprKind::Member(pair) => (Some(&pair[0]), &pair[1]),
            _ => (None, self),
        }
    }
}

impl Key {
    fn operands(&self) -> impl Iterator<Item = &Expr> {
        std::iter::once(&self.value).chain(&self.time).chain(&self.ease)
    }
}

/// The statements of a file, each followed by the members that it has as an actor, at any depth.
/// With each comes the actor that it is straight inside.
pub(crate) fn with_members(
    top_level: &[Statement],
) -> impl Iterator<Item = (&Statement, Option<&Actor>)> {
    let mut open = vec![(top_level.iter(), None)];
    std::iter::from_fn(move || {
        loop {
            let (statements, owner) = open.last_mut()?;
            let (owner, Some(statement)) = (*owner, statements.next()) else {
                open.pop();
                continue;
            };
            if let StatementKind::Actor(actor) = &statement.kind {
                open.push((actor.members.iter(), Some(&**actor)));
            }
            return Some((statement, owner));
        }
    })
}
