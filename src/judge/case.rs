//! A loaded test case.

/// An input and its expected output.
pub struct Case {
    /// The bytes that the program receives.
    pub input: Vec<u8>,
    /// The expected output, with LF line endings. `None` if multiple outputs are correct.
    pub expected: Option<Vec<u8>>,
}

impl Case {
    /// Returns the length of `self.expected`, or 0 if there is no expected output.
    pub fn count_expected_bytes(&self) -> usize {
        self.expected.as_ref().map_or(0, Vec::len)
    }
}
