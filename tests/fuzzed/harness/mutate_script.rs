//! Changes to a script by whole words and lines, most of which leave it well formed.

use fastrand::Rng;

// In each table, `|` and line breaks separate the entries.

const NUMBERS: &str = "0|0|1|2|-1|-0|0.5|0.001|1e-9|1e-30|1e-45|1e-320|255|256|360|1e6|-1e6|16777217
4294967296|6.3e9|1e12|1e19|1e30|3.4e38|-3.4e38|1e39|1e308|(0 - 1)|(1 / 3)|(x * 1e30)|(x - x)|(1 / x)";

const VALUES: &str = r#"x|t|self|true|"跳"|""|#f80|#0000|(0, 0)|(1, 2, 3)|(1, 2, 3, 4)|(3e38, -3e38)
quat(0, 0, 0, 0)|quat(0, 0, 0, -1)|euler(0, 180, 0)|rgb(9, -1, 0, 0)|[]|[self, self]|[[1], "a"]|0..3
0..1e18|random(0, 1)|random(-1e308, 1e308)|sqrt(x)|lerp(x, 1, 2)|clamp(x, 1, 0)|len([1])|[1][x]
length(position)|position.z|playing(main)|inverse(x)|x % 0|not (x > 1)"#;

const MODIFIERS: &str = r#"over $|speed $|delay $|loop|loop $|pingpong|pingpong $|from $|by $|to $
via [$, $]|additive|shortest|round|in srgb|ease ElasticOut|ease EaseIn steeper|ease steps($, "none")
ease bezier(0, $, 1, $)|curve BackIn|curve keys((0, $), ($, 1))|ease keys((0, 0, $, $), (1, $, 0, 0))
fade $|hold|track $|random|random $|rate $|stiffness $|damping $|timeout $|, y to $|on start { @ }
on loop { @ }|on finish { @ }|on cancel { @ }"#;

const RHAI: &str = r#"stop()|start("main")|signal("go", $)|set("x", $)|set("position.y", $)|print(time)
set("fresh", [$, $])|set("x", "a")|emit("seen", get("x"), actor)|emit("e", [[$], #{}], ())|throw $
print(random($, $))|print(`${$}`)|loop {}|actor.set("x", $)|get("coins[9].x")|print([1, 2][$])"#;

const STATEMENTS: &str = r#"wait $|wait forever|wait for go|wait until x > $|signal go($)|emit e($)
set x = $|let n = $|tween x to $|tween x by $ additive|tween x = y * t + $|tween y = x|spring x to $
tween position via [(0, 0), ($, $)] to (1, $)|tween color to rgb($, 0, 1, $)|shake x by $|punch x by $
tween turn to euler($, 0, $)|play idle|play idle loop|release|base idle speed $|base none|skip|break
return|run main|forward main|toggle main|rhai { @ }|prop x = $|clip idle $ { mark go at $ }
actor coins[2]|anim side(n = $) slot s { tween x to n }; forward side; reverse side"#;

const OPENERS: &str = "{|fork {|at $ {|loop {|loop $ {|parallel { skip;|parallel { wait $;|race { wait $;
choose { weight $|if x < $ {|for n in 0..$ {|for n in [1, 2] stagger $ {|with self {|with [self, self] {
when go {|when go queued {|wait for go timeout $ else {";

const SPACING: [&str; 14] = [
    "\n", "\n\n", "\r\n", "\r", ";", ";\n", " ", "\u{a0}", "\u{feff}", "/**/", "//\n", "/*\n*/",
    "{}", "\n{\n}",
];

pub fn mutate(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let source = str::from_utf8(input).ok()?;
    let mutant = if rng.bool() { change_word(source, rng) } else { change_line(source, rng) };
    mutant.map(String::into_bytes)
}

/// Adds what only the formatter cares about, between two words.
pub fn respace(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut words = words(str::from_utf8(input).ok()?);
    words.insert(rng.usize(..=words.len()), rng.choice(SPACING)?);
    Some(words.concat().into_bytes())
}

/// An entry of the table, with a number for each `$` and Rhai for each `@`.
fn phrase(table: &str, rng: &mut Rng) -> String {
    let entries: Vec<_> = table.split(['|', '\n']).collect();
    let entry = entries[rng.usize(..entries.len())].replace("${", "\0");
    let fill = |character| match character {
        '$' if rng.bool() => rng.choice(["0.25", "1", "2"]).unwrap().to_owned(),
        '$' => phrase(NUMBERS, rng),
        '@' => phrase(RHAI, rng),
        '\0' => "${".to_owned(),
        _ => character.to_string(),
    };
    entry.chars().map(fill).collect()
}

/// Names, numbers, and each other character by itself.
fn words(mut source: &str) -> Vec<&str> {
    let next = || {
        let first = source.chars().next()?;
        let is_part = |it: char| it.is_alphanumeric() || it == '.' && first.is_ascii_digit();
        let end = source.find(|it| !is_part(it)).unwrap_or(source.len()).max(first.len_utf8());
        let word;
        (word, source) = source.split_at(end);
        Some(word)
    };
    std::iter::from_fn(next).collect()
}

fn change_word(source: &str, rng: &mut Rng) -> Option<String> {
    let mut words = words(source);
    let places = |is_first: fn(char) -> bool| -> Vec<_> {
        (0..words.len()).filter(|&at| words[at].starts_with(is_first)).collect()
    };
    let (numbers, names) = (places(char::is_numeric), places(char::is_alphabetic));
    let (at, word) = match rng.u32(..6) {
        ..4 => (rng.choice(numbers)?, phrase(NUMBERS, rng)),
        4 => (rng.choice(numbers)?, phrase(VALUES, rng)),
        _ => (*rng.choice(&names)?, words[*rng.choice(&names)?].to_owned()),
    };
    words[at] = &word;
    Some(words.concat())
}

fn change_line(source: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<_> = source.lines().map(str::to_owned).collect();
    let (at, other) = (rng.choice(0..lines.len())?, rng.choice(0..lines.len())?);
    let line = lines[at].trim_end_matches(';').to_owned();
    match rng.u32(..10) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(other, line),
        2 => lines.swap(at, other),
        3 | 4 => lines[at] = format!("{} {line} }}", phrase(OPENERS, rng)),
        5 | 6 => {
            lines.insert(at, format!("{}{}", rng.choice(["", "fork "])?, phrase(STATEMENTS, rng)))
        }
        _ => lines[at] = format!("{line} {}", phrase(MODIFIERS, rng)),
    }
    Some(lines.join("\n"))
}
