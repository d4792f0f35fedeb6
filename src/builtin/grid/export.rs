//! Joins a fast solver's source files into one submission.

use std::fmt::Write;

const SHARED: [(&str, &str); 3] = [
    ("plane", include_str!("plane.rs")),
    ("scanner", include_str!("scanner.rs")),
    ("simd", include_str!("simd.rs")),
];

/// `modules` are names and sources. `answer` is an expression that turns `input` into the output.
pub(crate) fn submission(title: &str, answer: &str, modules: &[(&str, &str)]) -> String {
    let mut file = format!(
        "// {title}, from `banrye export`.\n\n\
         fn main() -> std::io::Result<()> {{\n    \
             let input = std::io::stdin();\n    \
             let answer = {answer}?;\n    \
             std::io::Write::write_all(&mut std::io::stdout(), answer.as_bytes())\n\
         }}\n"
    );
    for (name, source) in modules.iter().chain(&SHARED) {
        let _ = writeln!(file, "\nmod {name} {{");
        for line in source.lines() {
            let _ = writeln!(file, "{}{line}", if line.is_empty() { "" } else { "    " });
        }
        file.push_str("}\n");
    }
    file
}
