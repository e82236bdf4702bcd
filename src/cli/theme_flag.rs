//! The values of `--theme`.

use animscript::studio::theme::Theme;
use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum ThemeFlag {
    Light,
    Dark,
}

impl From<ThemeFlag> for Theme {
    fn from(flag: ThemeFlag) -> Self {
        match flag {
            ThemeFlag::Light => Self::Light,
            ThemeFlag::Dark => Self::Dark,
        }
    }
}
