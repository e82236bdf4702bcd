//! Numbers as text, by a spreadsheet's pattern such as `#,##0.00`.

use super::Value;
use crate::diagnostic::{Code, Fallible, Problem, quoted};

const LONGEST: usize = 64;

pub(crate) struct NumberPattern {
    least_whole_digits: usize,
    is_grouped: bool,
    least_decimals: usize,
    most_decimals: usize,
}

impl NumberPattern {
    pub fn parse(pattern: &Value) -> Fallible<Self> {
        let pattern = pattern.as_text().ok_or_else(|| pattern.mismatch("a pattern in quotes"))?;
        if pattern.len() > LONGEST {
            let message = format!("this pattern is longer than {LONGEST} bytes");
            return Err(Problem::new(Code::Limit, message));
        }
        let (whole, fraction) = pattern.split_once('.').unwrap_or((pattern, ""));
        let is_digits = |part: &str| part.bytes().all(|byte| matches!(byte, b'0' | b'#'));
        let is_grouped = whole.contains(',');
        let are_groups = whole.split(',').all(|it| is_digits(it) && !(is_grouped && it.is_empty()));
        if !are_groups || !is_digits(fraction) || whole.is_empty() && fraction.is_empty() {
            let message = format!("{} is not a pattern for a number", quoted(pattern));
            return Err(Problem::new(Code::Arguments, message).help(
                "`0` always shows a digit, and `#` only one that counts, as in \"#,##0.00\". \
                 Join any other text on with `+`",
            ));
        }
        let always_shown = whole.trim_start_matches(['#', ',']);
        Ok(Self {
            least_whole_digits: always_shown.bytes().filter(|&byte| byte != b',').count(),
            is_grouped,
            least_decimals: fraction.trim_end_matches('#').len(),
            most_decimals: fraction.len(),
        })
    }

    pub fn apply(&self, number: f64) -> String {
        let digits = rounded_digits(number.abs(), self.most_decimals);
        let (whole, fraction) = digits.split_at(digits.len() - self.most_decimals);
        let whole = format!("{:0>1$}", whole.trim_start_matches('0'), self.least_whole_digits);
        let decimals = fraction.trim_end_matches('0').len().max(self.least_decimals);

        let mut text = String::new();
        if number < 0.0 && digits.bytes().any(|digit| digit != b'0') {
            text.push('-');
        }
        for (index, digit) in whole.char_indices() {
            if self.is_grouped && index > 0 && (whole.len() - index) % 3 == 0 {
                text.push(',');
            }
            text.push(digit);
        }
        if decimals > 0 {
            text.extend([".", &fraction[..decimals]]);
        }
        text
    }
}

/// The digits of a number with so many decimals, and without its point. What is rounded is the
/// shortest decimal, so 1.005 goes up although its float is a little less.
fn rounded_digits(number: f64, decimals: usize) -> String {
    let shortest = number.to_string();
    let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
    let digits = format!("0{whole}{fraction:0<decimals$.decimals$}");
    if fraction.as_bytes().get(decimals).is_none_or(|&next| next < b'5') {
        return digits;
    }
    // The leading 0 takes any carry.
    let (kept, carried) = digits.split_at(digits.trim_end_matches('9').len() - 1);
    let raised = char::from(carried.as_bytes()[0] + 1);
    format!("{kept}{raised}{}", "0".repeat(carried.len() - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_show_as_in_a_spreadsheet() {
        for (number, pattern, text) in [
            (1_234_567.891, "#,##0.00", "1,234,567.89"),
            (999.995, "#,##0.00", "1,000.00"),
            (1.005, "0.00", "1.01"),
            (7.0, "000", "007"),
            (7.0, "0,000", "0,007"),
            (-2.5, "0", "-3"),
            (-0.004, "0.00", "0.00"),
            (0.5, "#.##", ".5"),
            (2.0, "0.##", "2"),
            (2.5, "0.0##", "2.5"),
            (0.0, "#", ""),
            (1e21, "#,#", "1,000,000,000,000,000,000,000"),
            (1e-300, "0.0", "0.0"),
        ] {
            assert_eq!(NumberPattern::parse(&pattern.into()).unwrap().apply(number), text);
        }
    }

    #[test]
    fn other_patterns_are_refused() {
        for pattern in ["", ".", "0%", "$0", "0,", ",0", "0.0.0", "0.0,0", "{:.2}", "#.##0,00"] {
            assert!(NumberPattern::parse(&pattern.into()).is_err(), "{pattern}");
        }
    }
}
