//! Rows that are made of earlier rows of the same input, so that searches have something to find.

use rand::seq::SliceRandom;

use super::Mix;

impl Mix {
    fn earlier_rows<'t>(&self, is_text: bool, earlier: &'t [i128]) -> Vec<&'t [i128]> {
        let alike = self.recent.rows.iter().filter(|(_, text, _)| *text == is_text);
        alike.filter_map(|(_, _, span)| earlier.get(span.clone())).collect()
    }

    /// Takes a piece of an earlier row if that is longer, and else holds copies of it.
    pub(super) fn copy(
        &mut self,
        (is_text, (low, high)): (bool, (i128, i128)),
        earlier: &[i128],
        values: &mut [i128],
    ) {
        let sources = self.earlier_rows(is_text, earlier);
        let Some(&latest) = sources.last() else { return };
        let any = self.any(&sources);
        let source = self.any(&[sources[0], latest, any]);
        let spare = source.len().abs_diff(values.len());
        let anywhere = self.below(spare + 1);
        let offset = self.any(&[0, spare, anywhere, anywhere]);
        if source.len() >= values.len() {
            values.copy_from_slice(&source[offset..offset + values.len()]);
        } else {
            // Copies may overlap, which is where string searches go wrong.
            let stride = self
                .any(&[source.len(), values.len(), 1 + offset % source.len()])
                .max(source.len() / 4);
            for start in (offset % stride..=spare).step_by(stride) {
                values[start..start + source.len()].copy_from_slice(source);
            }
        }
        match self.below(12) {
            0 => values.reverse(),
            1 => values.rotate_left(self.below(values.len())),
            2 => values.shuffle(&mut self.rng),
            // Around the end of the range and back to its start, as in a cipher.
            3 | 4 => {
                let far = self.between((0, high - low));
                let shift = self.any(&[1, -1, far, far]);
                let shifted = |value: i128| low + (value - low + shift).rem_euclid(high - low + 1);
                values.iter_mut().for_each(|value| *value = shifted(*value));
            }
            _ => {}
        }
    }

    /// The letters that no earlier string covers stay as drawn.
    pub(super) fn join(&mut self, earlier: &[i128], values: &mut [i128]) {
        let (mut words, widest_gap) = (self.earlier_rows(true, earlier), self.between((0, 1)));
        let mut at = 0;
        loop {
            at += self.between((0, widest_gap)) as usize;
            words.retain(|word| !word.is_empty() && at + word.len() <= values.len());
            if words.is_empty() {
                return;
            }
            let word = self.any(&words);
            values[at..at + word.len()].copy_from_slice(word);
            at += word.len();
        }
    }
}
