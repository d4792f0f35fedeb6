//! How large a generated input may be.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

use crate::base::draw;

/// How far a generator may take each size above its minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    reach: u64,
}

impl Scale {
    /// Sizes at or just under their limits.
    pub(crate) const LIMIT: Self = Self { reach: u64::MAX };

    #[doc(hidden)]
    pub const fn within(reach: u64) -> Self {
        Self { reach }
    }

    /// The most that a size may exceed its minimum by; `u64::MAX` when the case should be at the
    /// problem's limits.
    pub fn reach(self) -> u64 {
        self.reach
    }

    pub(crate) fn is_limit(self) -> bool {
        self == Self::LIMIT
    }

    /// Draws a size from `allowed` that suits this scale.
    ///
    /// # Panics
    ///
    /// If `allowed` is empty.
    pub fn pick(self, bytes: &mut Unstructured, allowed: RangeInclusive<u64>) -> u64 {
        let (low, high) = allowed.into_inner();
        assert!(low <= high, "no size lies in {low}..={high}");
        if self.is_limit() {
            let short_by = draw::between(bytes, 0, 7).saturating_sub(5);
            return high.saturating_sub(short_by).max(low);
        }
        draw::between(bytes, low, high.min(low.saturating_add(self.reach)))
    }
}
