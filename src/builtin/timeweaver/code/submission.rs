//! Timeweaver, solved by a code that survives the loss of any row or column.

/// L. The code carries up to 65 bits.
const BITS: u32 = protocol::FULL_SCORE_BITS;

fn main() {
    let table = table::Table::new(twin::rule);
    let (stdin, stdout) = (std::io::stdin(), std::io::stdout());
    let served = protocol::serve(
        BITS,
        &|message| table.codeword(message),
        &|word| decode::decode(&table, BITS, word),
        &mut stdin.lock(),
        &mut stdout.lock(),
    );
    if let Err(cause) = served {
        eprintln!("{}", cause);
        std::process::exit(2);
    }
}
