//! The grade of one case: the credit items that it fails, and the coverage of a generated maze.

use super::credits::CreditItem;
use crate::harness::diff::Diff;
use crate::judge::verdict::{Failure, Verdict};

#[derive(Debug)]
pub struct Grade {
    pub deduction: Deduction,
    /// Present only for a generated maze that passes.
    pub coverage: Option<Coverage>,
}

/// The credit items that a case fails.
#[derive(Debug, PartialEq, Eq)]
pub enum Deduction {
    /// Empty if the case passes.
    Items(Vec<CreditItem>),
    /// The output has no part of a screen, which fails every item.
    NoScreen,
}

/// The open squares of one or more mazes, and the maximum that their sizes allow.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub open_count: usize,
    pub max_open_count: usize,
}

/// A wrong answer and its cost.
#[derive(Debug)]
pub struct GradedFailure {
    pub failure: Failure,
    pub deduction: Deduction,
}

impl Grade {
    /// Fails the technical constraints if `verdict` is a crash or an exceeded limit.
    pub fn apply_verdict(self, verdict: &Verdict) -> Self {
        match verdict {
            Err(failure) if !failure.kind.is_output_error() => {
                let technical_deduction = Deduction::Items(vec![CreditItem::TechnicalConstraints]);
                Self { deduction: self.deduction.merge_with(technical_deduction), coverage: None }
            }
            _ => self,
        }
    }
}

impl Deduction {
    pub fn contains(&self, item: CreditItem) -> bool {
        match self {
            Self::Items(items) => items.contains(&item),
            Self::NoScreen => true,
        }
    }

    fn merge_with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Items(items), Self::Items(other_items)) => {
                Self::Items([items, other_items].concat())
            }
            _ => Self::NoScreen,
        }
    }
}

impl GradedFailure {
    pub fn new(failed_items: &[CreditItem], reason: impl Into<String>) -> Self {
        Self { failure: Failure::new(reason), deduction: Deduction::Items(failed_items.into()) }
    }

    pub fn from_missing_screen(reason: String) -> Self {
        Self { failure: Failure::new(reason), deduction: Deduction::NoScreen }
    }

    pub fn with_diff(self, diff: Option<Diff>) -> Self {
        Self { failure: self.failure.with_diff(diff), ..self }
    }
}

/// Returns the first failure in `results`, with the deductions of all of them.
pub fn combine_results(
    results: impl IntoIterator<Item = Result<(), GradedFailure>>,
) -> Result<(), GradedFailure> {
    let mut failures = results.into_iter().filter_map(Result::err);
    let Some(GradedFailure { failure, mut deduction }) = failures.next() else { return Ok(()) };
    for later_failure in failures {
        deduction = deduction.merge_with(later_failure.deduction);
    }
    Err(GradedFailure { failure, deduction })
}
