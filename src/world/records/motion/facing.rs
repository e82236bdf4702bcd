//! A rotation that points along a way.

use super::way::Way;
use crate::value::{Raw, angle_of, four, nearest_turn, quat, widen};

pub(crate) struct Facing {
    pub way: Way,
    pub pointer: Pointer,
    /// The heading as each leg or chord of the way begins, or `None` while nothing has moved yet.
    /// Taking the turn that is nearest to this keeps an angle from jumping.
    headings: Box<[Option<Heading>]>,
}

/// The property that is turned.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    pub is_quaternion: bool,
    /// An angle is in each component.
    pub start: Raw,
    /// The degrees, or the quaternion, by which the art is turned besides.
    pub extra: Raw,
}

/// Degrees, without the extra turn. An angle has no pitch.
#[derive(Clone, Copy)]
struct Heading {
    yaw: f64,
    pitch: f64,
}

impl Facing {
    pub fn new(way: Way, pointer: Pointer) -> Self {
        let tangents: Vec<_> = match &way {
            Way::Direct(stretch) => vec![stretch.vector()],
            Way::Keys(keys) => keys.legs().iter().map(|leg| leg.stretch.vector()).collect(),
            Way::Path(path) => (0..path.chords()).map(|chord| path.tangent(chord as f64)).collect(),
            Way::Circle(circle) => vec![circle.tangent(0.0)],
        };
        let headings = tangents.into_iter().scan(None, |heading, tangent| {
            *heading = pointer.turned(*heading, tangent);
            Some(*heading)
        });
        Self { headings: headings.collect(), way, pointer }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.way.bytes() + size_of_val(&*self.headings)
    }

    pub fn sample(&self, eased: f32) -> Raw {
        let heading = match &self.way {
            Way::Direct(_) => self.headings[0],
            Way::Keys(keys) => self.headings[keys.leg_at(eased)],
            Way::Path(path) => path.locate(eased).and_then(|(chord, parameter)| {
                self.pointer.turned(self.headings[chord], path.tangent(parameter))
            }),
            Way::Circle(circle) if self.pointer.is_quaternion => {
                self.pointer.turned(self.headings[0], circle.tangent(eased))
            }
            Way::Circle(circle) => self.headings[0]
                .map(|first| Heading { yaw: first.yaw + circle.degrees_at(eased), ..first }),
        };
        heading.map_or(self.pointer.start, |heading| self.pointer.value(heading))
    }
}

impl Pointer {
    /// The heading along `tangent`, or still `before` if that points nowhere.
    fn turned(&self, before: Option<Heading>, [x, y, z, _]: [f64; 4]) -> Option<Heading> {
        let ([ahead, aside], up) = if self.is_quaternion { ([z, x], y) } else { ([x, y], 0.0) };
        let (level, last_yaw) =
            (libm::hypot(ahead, aside), before.map_or_else(|| self.first_yaw(), |it| it.yaw));
        if level == 0.0 && up == 0.0 {
            return before;
        }
        let yaw =
            if level == 0.0 { last_yaw } else { nearest_turn(angle_of(ahead, aside), last_yaw) };
        Some(Heading { yaw, pitch: -angle_of(level, up) })
    }

    fn first_yaw(&self) -> f64 {
        if !self.is_quaternion {
            return widen(self.start[0]) - widen(self.extra[0]);
        }
        let [x, y, z, w] = self.extra.map(f64::from);
        let plain = quat::multiply(self.start.map(f64::from), [-x, -y, -z, w]);
        // Unlike the nose, the side stays level when it points straight up.
        let [x, _, z] = quat::rotate(plain, [1.0, 0.0, 0.0]);
        angle_of(x, -z)
    }

    fn value(&self, Heading { yaw, pitch }: Heading) -> Raw {
        if !self.is_quaternion {
            return [(yaw + widen(self.extra[0])) as f32; 4];
        }
        let rotation = quat::multiply(quat::euler([pitch, yaw, 0.0]), self.extra.map(f64::from));
        four(|i| rotation[i] as f32)
    }
}
