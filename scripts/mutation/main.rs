//! The fast solvers alone, as a program that builds in a moment. The argument names the problem.

mod builtin {
    mod grid {
        pub mod plane;
        pub mod scanner;
        pub mod simd;
    }
    pub mod chessboard {
        use super::grid::*;
        mod fast;
        pub mod submission;
    }
    pub mod elements {
        use super::grid::*;
        mod fast;
        mod lanes;
        pub mod submission;
    }
    pub mod timeweaver {
        pub mod code {
            pub mod decode;
            pub mod protocol;
            mod rows;
            pub mod table;
            pub mod twin;
        }
    }
}

use std::io;

use builtin::timeweaver::code::{decode::decode, protocol::serve, table::Table, twin};
use builtin::{chessboard, elements};

fn main() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let answer = match std::env::args().nth(1).unwrap_or_default().as_str() {
        "chessboard-k" => chessboard::submission::answer(input, None)?,
        "elements" => elements::submission::answer(input)?,
        _ => {
            let table = Table::new(twin::rule);
            let encode = |message| table.codeword(message);
            let decode = |word: &[u8]| decode(&table, 65, word);
            return serve(65, &encode, &decode, &mut input, &mut io::stdout())
                .map_err(io::Error::other);
        }
    };
    print!("{answer}");
    Ok(())
}
