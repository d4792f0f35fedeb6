//! Arrays that give a rooted tree by the parent of each vertex.

use super::Chooser;
use crate::description::ir::property::Root;

impl Root {
    /// How many vertices come before the one that the first item is of.
    fn unlisted(self) -> usize {
        usize::from(self == Self::First)
    }

    /// The item of this vertex, numbered from 0, if it is the root.
    fn mark(self, vertex: usize) -> Option<i128> {
        match self {
            Self::First => None,
            Self::Marked(mark) => Some(mark),
            Self::Itself => Some(vertex as i128 + 1),
        }
    }

    fn vertex(self, items: &[i128]) -> Option<usize> {
        match self {
            Self::First => Some(0),
            _ => (0..items.len()).find(|&vertex| self.mark(vertex) == Some(items[vertex])),
        }
    }

    /// The first item whose vertex does not lead to the root.
    pub fn first_stray(self, items: &[i128]) -> Option<usize> {
        let Some(root) = self.vertex(items) else { return Some(0) };
        let mut stray = None;
        self.climb(&mut items.to_vec(), root, |at, _| {
            stray.get_or_insert(at);
            root
        });
        stray
    }

    /// Changes an item in each cycle, and each that names no vertex, so that the items give a tree.
    pub fn impose(self, items: &mut [i128], choose: Chooser) -> Option<()> {
        let root = match self.vertex(items) {
            Some(root) => root,
            None if items.is_empty() => return None,
            None => {
                // The vertex that the first item names is one that others are likely to hang from.
                let root = (items[0].clamp(1, items.len() as i128) - 1) as usize;
                items[root] = self.mark(root)?;
                root
            }
        };
        self.climb(items, root, |_, rooted| rooted[choose(rooted.len())]);
        Some(())
    }

    /// Walks up from each vertex. Where that ends short of the root, `rehang` is given the item and the
    /// vertices that are known to lead there, and names the new parent.
    fn climb(
        self,
        items: &mut [i128],
        root: usize,
        mut rehang: impl FnMut(usize, &[usize]) -> usize,
    ) {
        let count = items.len() + self.unlisted();
        // The vertex whose walk came to each first.
        let mut walk_of = vec![None; count];
        walk_of[root] = Some(root);
        let mut rooted = vec![root];
        for start in 0..count {
            let (known, mut next) = (rooted.len(), Some(start));
            while let Some(vertex) = next.filter(|&vertex| walk_of[vertex].is_none()) {
                walk_of[vertex] = Some(start);
                rooted.push(vertex);
                let parent = usize::try_from(items[vertex - self.unlisted()] - 1).ok();
                next = parent.filter(|&parent| parent < count);
            }
            if rooted.len() > known && next.is_none_or(|vertex| walk_of[vertex] == Some(start)) {
                let at = rooted[rooted.len() - 1] - self.unlisted();
                items[at] = rehang(at, &rooted[..known]) as i128 + 1;
            }
        }
    }
}
