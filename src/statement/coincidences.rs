//! What holds in every sample, is unlikely by chance, and is not stated. A story may imply it, as in
//! "the order of the pupils", with no word that could be listed.

use super::facts::Fact;
use super::layout::PartId;
use super::math::{Math, Op};
use super::write::Material;

/// Fewer values often all differ, or repeat earlier ones, by chance.
const MIN_TELLING_ROW: usize = 4;
/// Sums that add up to less are often equal by chance.
const MIN_TELLING_SUM: u128 = 8;

/// Each as `unconfirmed` lists it.
pub(super) fn all(material: &Material) -> Vec<String> {
    let mut found = Vec::new();
    for (id, field) in material.layout.fields() {
        let name = &field.name.base;
        if may_be_permutation(id, material) {
            found.push(format!("{name} is a permutation in every sample, and may have to be one"));
        }
        let earlier = material.layout.fields().take_while(|(other, _)| *other < id);
        for (_, other) in earlier.filter(|&(other, _)| may_have_one_sum([other, id], material)) {
            let other = &other.name.base;
            found.push(format!("{other} and {name} have one sum in every sample, and may have to"));
        }
    }
    for id in (0..material.layout.parts.len()).filter(|&id| may_repeat_lines(id, material)) {
        let fields = (id..material.layout.end(id)).filter_map(|own| material.layout.field(own));
        let names: Vec<&str> = fields.map(|field| field.name.base.as_str()).collect();
        let line = names.join(" ");
        found.push(format!(
            "each later \"{line}\" is an earlier line in every sample, and may have to be"
        ));
    }
    found
}

/// As when each query names one of the edges.
fn may_repeat_lines(id: PartId, &Material { layout, seen, .. }: &Material) -> bool {
    let runs = &seen[id].passes;
    let holds_all = |earlier: PartId| {
        let own = &seen[earlier].passes;
        own.len() == runs.len() && runs.iter().zip(own).all(|(run, own)| run.is_subset(own))
    };
    let mut earlier = layout.children(layout.parent(id)).into_iter().filter(|&other| other < id);
    layout.sole_field(id).is_none()
        && runs.iter().flatten().map(Vec::len).sum::<usize>() >= MIN_TELLING_ROW
        && earlier.any(holds_all)
}

fn may_be_permutation(id: PartId, &Material { layout, seen, findings, .. }: &Material) -> bool {
    let Some(count) = layout.row_length(id) else { return false };
    let within_count = Math::Field(id).with(Op::AtMost, count);
    !seen[id].has_repeats
        && seen[id].longest_row >= MIN_TELLING_ROW
        && findings.facts().any(|fact| matches!(fact, Fact::Holds(own) if *own == within_count))
        && !findings.facts().any(|fact| shapes(fact, id))
}

fn may_have_one_sum([a, b]: [PartId; 2], &Material { seen, findings, .. }: &Material) -> bool {
    let total = seen[a].sums.iter().map(|sum| sum.unsigned_abs()).fold(0, u128::saturating_add);
    let is_summed =
        |fact: &Fact| matches!(fact, Fact::Holds(math) if math.all().contains(&&Math::Whole(b)));
    seen[a].sums == seen[b].sums
        && total >= MIN_TELLING_SUM
        && !findings.facts().any(|fact| is_summed(fact) || shapes(fact, b))
}

/// Whether the fact says what a row's values are like together.
fn shapes(fact: &Fact, id: PartId) -> bool {
    matches!(fact, Fact::Is(own, _) | Fact::Covers(own, ..) if *own == id)
}
