//! Aggregates the grades of a suite's cases.

use super::credits::Credit;
use super::grade::{Coverage, Grade};

/// A credit item, and the number of cases that fail it.
pub struct CreditResult {
    pub credit: Credit,
    pub failed_case_count: usize,
}

/// The points of the credit items that a run can observe.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub earned_points: u32,
    pub max_points: u32,
}

impl CreditResult {
    pub fn compute_earned_points(&self) -> u32 {
        if self.failed_case_count == 0 { self.credit.points } else { 0 }
    }
}

pub fn tally_credits(credits: Vec<Credit>, grades: &[&Grade]) -> Vec<CreditResult> {
    let tally_credit = |credit: Credit| CreditResult {
        failed_case_count: grades
            .iter()
            .filter(|grade| grade.deduction.contains(credit.item))
            .count(),
        credit,
    };
    credits.into_iter().map(tally_credit).collect()
}

/// Returns `None` if no item of `results` is observable.
pub fn compute_score(results: &[CreditResult]) -> Option<Score> {
    let mut total: Option<Score> = None;
    for result in results.iter().filter(|result| result.credit.checked_by.is_none()) {
        let score = total.get_or_insert_default();
        score.earned_points += result.compute_earned_points();
        score.max_points += result.credit.points;
    }
    total
}

/// Returns `None` if none of `grades` has a coverage.
pub fn sum_coverage(grades: &[&Grade]) -> Option<Coverage> {
    grades.iter().filter_map(|grade| grade.coverage).reduce(|total, coverage| Coverage {
        open_count: total.open_count + coverage.open_count,
        max_open_count: total.max_open_count + coverage.max_open_count,
    })
}
