//! The ways that a tween takes, as functions of its eased progress.

use std::sync::Arc;

use super::circle::Circle;
use super::keys::{Keys, Leg};
use super::path::Path;
use super::stretch::Stretch;
use crate::value::{Kind, Raw};

#[derive(Clone)]
pub(crate) enum Way {
    Direct(Stretch),
    Path(Arc<Path>),
    Keys(Arc<Keys>),
    Circle(Circle),
}

impl Way {
    pub fn distance(&self) -> f64 {
        match self {
            Self::Direct(stretch) => stretch.distance(),
            Self::Path(path) => path.length(),
            Self::Keys(keys) => keys.distance(),
            Self::Circle(circle) => circle.distance(),
        }
    }

    #[inline]
    pub fn sample(&self, kind: Kind, eased: f32) -> Raw {
        match self {
            Self::Direct(stretch) => stretch.sample(kind, eased),
            Self::Path(path) => path.sample(eased),
            Self::Keys(keys) => keys.sample(kind, eased),
            Self::Circle(circle) => circle.sample(eased),
        }
    }

    /// The memory that the way takes besides its own size.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Direct(_) | Self::Circle(_) => 0,
            Self::Path(path) => path.bytes(),
            Self::Keys(keys) => {
                keys.legs().iter().map(|leg| size_of::<Leg>() + leg.ease.bytes()).sum()
            }
        }
    }
}
