//! What the targets share. Their generators and oracles live in the library.

/// Defines the fuzz target for one of banrye's built-ins.
#[macro_export]
macro_rules! target {
    ($name:literal) => {
        use libfuzzer_sys::Corpus;
        use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

        /// All of the fuzzer's bytes. It prints as problem text, for `cargo fuzz fmt`.
        struct Case<'a>(&'a [u8]);

        impl<'a> Arbitrary<'a> for Case<'a> {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
                bytes.bytes(bytes.len()).map(Self)
            }
        }

        impl std::fmt::Debug for Case<'_> {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str(&banrye::fuzz::show($name, self.0))
            }
        }

        libfuzzer_sys::fuzz_target!(|case: Case<'_>| -> Corpus {
            banrye::fuzz::check($name, case.0);
            // Kept, large cases would breed, and soon take nearly all of the time.
            if banrye::fuzz::is_large(case.0) { Corpus::Reject } else { Corpus::Keep }
        });
    };
}
