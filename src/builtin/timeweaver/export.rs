//! The code as a submission.

const MODULES: [(&str, &str); 5] = [
    ("rows", include_str!("code/rows.rs")),
    ("twin", include_str!("code/twin.rs")),
    ("table", include_str!("code/table.rs")),
    ("decode", include_str!("code/decode.rs")),
    ("protocol", include_str!("code/protocol.rs")),
];

/// The code as one Rust file.
pub(super) fn submission() -> String {
    let mut source = include_str!("code/submission.rs").to_owned();
    for (name, text) in MODULES {
        source += &format!("\nmod {name} {{\n");
        for line in text.lines() {
            source += &format!("{}{line}\n", if line.is_empty() { "" } else { "    " });
        }
        source += "}\n";
    }
    source
}
