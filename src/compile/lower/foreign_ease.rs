//! The eases that other tools' names stand for.

use crate::ease::Ease;

/// The keywords of CSS. Ours of like names are NGUI's curves.
const CSS: [(&str, &str); 6] = [
    ("ease", "bezier(0.25, 0.1, 0.25, 1)"),
    ("ease-in", "bezier(0.42, 0, 1, 1)"),
    ("ease-out", "bezier(0, 0, 0.58, 1)"),
    ("ease-in-out", "bezier(0.42, 0, 0.58, 1)"),
    ("step-start", "steps(1, \"start\")"),
    ("step-end", "steps(1, \"end\")"),
];

const GSAP: [(&str, &str); 10] = [
    (".easenone", ""),
    ("none", "linear"),
    ("power0", "linear"),
    ("power1", "quad"),
    ("power2", "cubic"),
    ("power3", "quart"),
    ("power4", "quint"),
    ("strong", "quint"),
    (".ease", ""),
    (".", ""),
];

pub(super) struct Translation {
    pub ours: &'static str,
    /// How the curves differ, if they do.
    pub difference: Option<&'static str>,
}

/// `name` has no quotes.
pub(super) fn translate(name: &str) -> Option<Translation> {
    let lowercase = name.to_lowercase();
    if let Some(&(_, ours)) = CSS.iter().find(|(css, _)| *css == lowercase) {
        return Some(Translation { ours, difference: None });
    }
    let of_dotween = lowercase.strip_prefix("ease.");
    let bare = of_dotween.unwrap_or(&lowercase).to_owned();
    let spelling = GSAP.iter().fold(bare, |text, (theirs, ours)| text.replace(theirs, ours));
    // In GSAP, a family alone eases out.
    let ours = Ease::parse(&spelling).or_else(|| Ease::parse(&format!("{spelling}Out")))?.name();
    let is_gsaps = of_dotween.is_none() && lowercase.contains('.') || lowercase == "expo";
    let difference = match ours {
        "EaseIn" | "EaseOut" | "EaseInOut" => {
            Some("That is NGUI's curve, up to 0.1 from that of CSS, which is a `bezier`")
        }
        _ if of_dotween.is_some() && ours.starts_with("Elastic") => {
            Some("DOTween's swings further: its `OutElastic` peaks at 1.87, and ours at 1.37")
        }
        "BackInOut" if is_gsaps => Some("GSAP's overshoots less, and differs by up to 0.07"),
        _ if is_gsaps && ours.starts_with("Expo") => Some("GSAP's differs by up to 0.01"),
        _ => None,
    };
    Some(Translation { ours, difference })
}

/// An ease with arguments, such as GSAP's `back.out(3)`, and how ours differs if it does.
pub(super) fn translate_call(call: &str) -> Option<(String, Option<&'static str>)> {
    let (family, arguments) = call.strip_suffix(')')?.split_once('(')?;
    let Translation { ours, difference } = translate(family)?;
    Ease::parse(ours).filter(|ease| ease.takes_arguments())?;
    let numbers: Option<Vec<f64>> = arguments.split(',').map(|it| it.trim().parse().ok()).collect();
    Some(match (ours, numbers.as_deref()) {
        // Penner's formula widens the overshoot by this much, and theirs does not.
        ("BackInOut", Some([overshoot])) => (format!("{ours}({overshoot} / 1.525)"), None),
        // GSAP takes an amplitude below 1 to mean a longer period.
        (_, Some(&[amplitude, period])) if 0.0 < amplitude && amplitude < 1.0 => {
            (format!("{ours}(1, {period} / {amplitude})"), difference)
        }
        _ => (format!("{ours}({arguments})"), difference),
    })
}
