//! Tests how `stress` shrinks a failing input.

use gridgold::Rng;
use gridgold::dungeon::Dungeon;
use gridgold::grid::{Pos, Size};
use gridgold::harness::generators::Generator;
use gridgold::harness::puzzles;
use gridgold::judge::puzzles::find_task;
use gridgold::judge::shrinking::{self, MAX_SHRINK_RUNS, Shrinker};
use gridgold::maze::Maze;
use rand::RngExt;

use crate::generator::{assert_valid_input, compute_expected_output};
use crate::sweep::sample_sweep;
use crate::{decode_text, get_generator, wrong_solutions};

/// Calls [`shrink_first_failure_with`] with the default shrinker of `puzzle_name`.
fn shrink_first_failure(puzzle_name: &str, is_failing: impl Fn(&[u8]) -> bool) -> (Vec<u8>, usize) {
    shrink_first_failure_with(
        find_task(puzzle_name).and_then(|task| task.shrinker),
        puzzle_name,
        is_failing,
    )
}

/// Shrinks the first generated input that satisfies `is_failing`, and asserts that every candidate
/// is valid. Returns the shrunk input and the run count.
fn shrink_first_failure_with(
    shrinker: Option<Shrinker>,
    puzzle_name: &str,
    is_failing: impl Fn(&[u8]) -> bool,
) -> (Vec<u8>, usize) {
    let generator = get_generator(puzzle_name);
    let first_failure = generator
        .generate_sized_inputs(1)
        .take(5_000)
        .find(|(_, input)| is_failing(input))
        .unwrap();
    let mut shrunk_input = first_failure.1.clone();
    let run_count =
        shrinking::shrink_input(first_failure, generator, shrinker, &mut |candidates| {
            for (index, candidate) in candidates.enumerate() {
                assert_valid_input(puzzles::find_puzzle(puzzle_name).unwrap(), &candidate);
                if is_failing(&candidate) {
                    shrunk_input = candidate;
                    return Ok(Some(index));
                }
            }
            Ok(None)
        });
    (shrunk_input, run_count.unwrap())
}

#[test]
fn shrinking_uses_generator_without_shrinker() {
    let parse_size = |input: &[u8]| Dungeon::parse(input).unwrap().size();
    let is_failing = |input: &[u8]| parse_size(input).contains(Pos::new(2, 2));
    let (shrunk_input, _) = shrink_first_failure_with(None, "dungeon", is_failing);
    assert_eq!(parse_size(&shrunk_input), Size::new(3, 3));
}

#[test]
#[ignore = "slow: an interior X is rare in small dungeons"]
fn dungeon_with_interior_x_shrinks_to_35_cells() {
    let (shrunk_input, _) = shrink_first_failure("dungeon", |input| {
        let solution = Dungeon::parse(input).unwrap().solve();
        solution.size().contains(solution.interception().east().south())
    });
    assert_eq!(Dungeon::parse(&shrunk_input).unwrap().size().area(), 35);
}

#[test]
fn maze_with_two_digit_route_length_shrinks_to_length_10() {
    let compute_route_length = |input: &[u8]| Maze::parse(input).unwrap().route().len();
    let (shrunk_input, _) = shrink_first_failure("maze", |input| compute_route_length(input) >= 10);
    assert_eq!(compute_route_length(&shrunk_input), 10, "{}", decode_text(&shrunk_input));
}

#[test]
fn map_with_mountain_shrinks_to_5_ground_squares() {
    let puzzle = puzzles::find_puzzle("continents").unwrap();
    let has_mountain = |input: &[u8]| !compute_expected_output(puzzle, input).contains("M=0");
    let (shrunk_input, _) = shrink_first_failure("continents", has_mountain);
    assert_eq!(decode_text(&shrunk_input).matches('G').count(), 5);
}

#[test]
fn shrinking_stops_at_max_run_count() {
    // Every candidate fails and is one byte shorter, so only `MAX_SHRINK_RUNS` ends the loop.
    let shrinker = Shrinker {
        measure_size: |_| 0,
        generate_candidates: |input| Box::new(std::iter::once(input[1..].to_vec())),
    };
    let mut actual_run_count = 0;
    let reported_run_count = shrinking::shrink_input(
        (Size::new(1, 1), vec![0; 2 * MAX_SHRINK_RUNS]),
        get_generator("maze"),
        Some(shrinker),
        &mut |mut candidates| {
            let failing_index = candidates.next().map(|_| 0);
            actual_run_count += usize::from(failing_index.is_some());
            Ok(failing_index)
        },
    );
    assert_eq!([actual_run_count, reported_run_count.unwrap()], [MAX_SHRINK_RUNS; 2]);
}

#[test]
fn dungeon_that_fails_with_one_seed_shrinks_within_twice_min_area() {
    let original = Dungeon::new(Size::new(40, 40), 1723, 1579, 4321).unwrap();
    let is_failing = |input: &[u8]| {
        let dungeon = Dungeon::parse(input).unwrap();
        dungeon.seed() == original.seed() && dungeon.size().area() >= 700
    };
    let failures = list_failures(
        (original.size(), original.to_string().into_bytes()),
        get_generator("dungeon"),
        find_task("dungeon").unwrap().shrinker,
        1,
        is_failing,
    );
    let area = Dungeon::parse(&failures.last().unwrap().input).unwrap().size().area();
    assert!(area <= 2 * 700, "the shrunk area is {area}");
}

#[test]
fn shrinker_is_applied_until_no_candidate_fails() {
    // Each candidate omits one byte. `a` can be omitted only after `b`, which has a later index.
    let shrinker = Shrinker {
        measure_size: <[u8]>::len,
        generate_candidates: |input| {
            let input = input.to_vec();
            Box::new(
                (0..input.len()).map(move |index| [&input[..index], &input[index + 1..]].concat()),
            )
        },
    };
    let size = Size::new(1, 1);
    let failures = list_failures(
        (size, b"abc".to_vec()),
        create_synthetic_generator(size, size),
        Some(shrinker),
        1,
        |input| matches!(input, b"abc" | b"ac" | b"c"),
    );
    assert_eq!(failures.last().unwrap().input, b"c");
}

/// An input that failed during shrinking.
#[derive(Debug, PartialEq)]
struct ShrinkStep {
    /// The number of runs up to and including this one. It is 0 for the original input.
    run_count: usize,
    input: Vec<u8>,
}

/// Shrinks `sized_input`, and returns it followed by each candidate that satisfied `is_failing`.
/// Like parallel jobs, takes `job_count - 1` more candidates after each failure.
fn list_failures(
    sized_input: (Size, Vec<u8>),
    generator: Generator,
    shrinker: Option<Shrinker>,
    job_count: usize,
    is_failing: impl Fn(&[u8]) -> bool,
) -> Vec<ShrinkStep> {
    assert!(is_failing(&sized_input.1));
    let mut failures = vec![ShrinkStep { run_count: 0, input: sized_input.1.clone() }];
    let mut run_count = 0;
    shrinking::shrink_input(sized_input, generator, shrinker, &mut |candidates| {
        let mut candidates = candidates.enumerate();
        while let Some((index, input)) = candidates.next() {
            run_count += 1;
            if is_failing(&input) {
                failures.push(ShrinkStep { run_count, input });
                candidates.take(job_count - 1).for_each(drop);
                return Ok(Some(index));
            }
        }
        Ok(None)
    })
    .unwrap();
    assert!(run_count <= MAX_SHRINK_RUNS, "{run_count} runs");
    failures
}

/// Returns a generator whose inputs are a width, a height and a random payload.
fn create_synthetic_generator(min_size: Size, max_size: Size) -> Generator {
    Generator {
        min_size,
        max_size,
        generate: |size, rng| format_synthetic_input(size, rng.random()),
    }
}

fn format_synthetic_input(size: Size, payload: u32) -> Vec<u8> {
    format!("{} {} {payload}", size.width, size.height).into_bytes()
}

/// Returns the size and the payload of `input`.
fn parse_synthetic_input(input: &[u8]) -> (Size, u32) {
    let numbers = Vec::from_iter(decode_text(input).split(' ').map(|token| token.parse().unwrap()));
    (Size::new(numbers[0], numbers[1]), numbers[2] as u32)
}

fn parse_synthetic_area(input: &[u8]) -> usize {
    parse_synthetic_input(input).0.area()
}

/// A shrinker that would spend every run, because it changes only the payload.
const INEFFECTIVE_SHRINKER: Shrinker = Shrinker {
    measure_size: parse_synthetic_area,
    generate_candidates: |input| {
        let (size, _) = parse_synthetic_input(input);
        Box::new((0..).map(move |payload| format_synthetic_input(size, payload)))
    },
};

/// Shrinks the first input for `seed` whose size satisfies `is_failing_size`.
fn list_size_failures(
    generator: Generator,
    shrinker: Option<Shrinker>,
    seed: u64,
    is_failing_size: impl Fn(Size) -> bool,
) -> Vec<ShrinkStep> {
    let sized_input =
        generator.generate_sized_inputs(seed).find(|&(size, _)| is_failing_size(size)).unwrap();
    list_failures(sized_input, generator, shrinker, 1, |input| {
        is_failing_size(parse_synthetic_input(input).0)
    })
}

/// Returns a size in the range of `generator`, with sides of every order of magnitude.
fn sample_threshold(generator: Generator, rng: &mut Rng) -> Size {
    let mut sample_length = |min_length: usize, max_length: usize| {
        let excess = max_length - min_length;
        min_length + (rng.random_range(0..=excess) >> rng.random_range(0..=excess.max(1).ilog2()))
    };
    let Generator { min_size, max_size, .. } = generator;
    Size::new(
        sample_length(min_size.width, max_size.width),
        sample_length(min_size.height, max_size.height),
    )
}

#[test]
fn size_dependent_failure_shrinks_within_twice_min_area() {
    let generators = [
        create_synthetic_generator(Size::new(1, 1), Size::new(150, 150)),
        create_synthetic_generator(Size::new(3, 20), Size::new(150, 90)),
        create_synthetic_generator(Size::new(1, 1), Size::new(1_000, 1_000)),
        create_synthetic_generator(Size::new(1, 1), Size::new(1, 100_000)),
        create_synthetic_generator(Size::new(1, 1), Size::new(20_000, 20_000)),
    ];
    for generator in generators {
        for seed in sample_sweep(0..10, 1) {
            let Generator { min_size, max_size, .. } = generator;
            let threshold = sample_threshold(generator, &mut gridgold::rng(seed));
            let Size { width, height } = threshold;
            let bugs: [(_, _, &dyn Fn(Size) -> bool); _] = [
                ("area", threshold.area(), &|size| size.area() >= threshold.area()),
                ("sides", threshold.area(), &|size| size.width >= width && size.height >= height),
                ("width", width * min_size.height, &|size| size.width >= width),
                ("height", min_size.width * height, &|size| size.height >= height),
            ];
            for (bug_name, min_area, is_failing_size) in bugs {
                for shrinker in [None, Some(INEFFECTIVE_SHRINKER)] {
                    let failures = list_size_failures(generator, shrinker, seed, is_failing_size);
                    let area = parse_synthetic_area(&failures.last().unwrap().input);
                    assert!(
                        area <= 2 * min_area,
                        "area {area} for the {bug_name} of {threshold}, in at most {max_size}"
                    );
                }
            }
        }
    }
}

#[test]
fn shrinking_refines_geometric_size_to_exact_threshold() {
    let generator = create_synthetic_generator(Size::new(1, 1), Size::new(150, 150));
    let failures =
        list_size_failures(generator, None, 1, |size| size.width >= 50 && size.height >= 70);
    assert_eq!(parse_synthetic_input(&failures.last().unwrap().input).0, Size::new(50, 70));
}

#[test]
fn shrinking_reduces_large_input_within_few_runs() {
    let max_size = Size::new(1_000, 1_000);
    let generator = create_synthetic_generator(Size::new(1, 1), max_size);
    for min_area in [1, 30, 2_500, 100_000] {
        let sized_input = (max_size, format_synthetic_input(max_size, 0));
        let is_failing = |input: &[u8]| parse_synthetic_area(input) >= min_area;
        let failure = &list_failures(sized_input, generator, None, 1, is_failing)[1];
        let area = parse_synthetic_area(&failure.input);
        assert!(area <= 2 * min_area, "area {area} for a minimum of {min_area}");
        assert!(failure.run_count <= 20, "{} runs for area {min_area}", failure.run_count);
    }
}

/// Shrinks an input of 150 x 150 for a bug that 1 in `period` inputs reproduces, if both of their
/// sides are at least `min_length`.
fn list_intermittent_failures(min_length: usize, period: u32, job_count: usize) -> Vec<ShrinkStep> {
    let max_size = Size::new(150, 150);
    let generator = create_synthetic_generator(Size::new(1, 1), max_size);
    let sized_input = (max_size, format_synthetic_input(max_size, 0));
    list_failures(sized_input, generator, None, job_count, |input| {
        let (size, payload) = parse_synthetic_input(input);
        size.width.min(size.height) >= min_length && payload.is_multiple_of(period)
    })
}

#[test]
fn shrinking_is_independent_of_job_count() {
    for min_length in [3, 10, 50] {
        let expected = list_intermittent_failures(min_length, 3, 1);
        assert!(expected.len() > 2, "only {} inputs failed", expected.len());
        assert_eq!(list_intermittent_failures(min_length, 3, 8), expected);
    }
}

#[test]
fn intermittent_failure_shrinks_within_twice_min_area() {
    for min_length in (5..100).step_by(10) {
        let failures = list_intermittent_failures(min_length, 4, 1);
        let area = parse_synthetic_area(&failures.last().unwrap().input);
        assert!(area <= 2 * min_length * min_length, "area {area} for sides of {min_length}");
    }
}

#[test]
fn shrinking_finds_isolated_small_failing_size() {
    let generator = create_synthetic_generator(Size::new(1, 1), Size::new(150, 150));
    for expected in [Size::new(5, 6), Size::new(1, 37), Size::new(37, 1)] {
        let failures = list_size_failures(generator, None, 1, |size| {
            size == expected || size == generator.max_size
        });
        assert_eq!(parse_synthetic_input(&failures.last().unwrap().input).0, expected);
    }
}

#[test]
#[ignore = "measures the shrunk sizes in docs/cases.md"]
fn measure_shrunk_sizes() {
    for &(puzzle_name, solutions) in wrong_solutions::BY_PUZZLE {
        let puzzle = puzzles::find_puzzle(puzzle_name).unwrap();
        let mut sizes = Vec::new();
        for wrong_solution in solutions {
            let description = wrong_solution.description;
            let (shrunk_input, run_count) = shrink_first_failure(puzzle_name, |input| {
                let actual = (wrong_solution.solve)(&decode_text(input));
                actual != compute_expected_output(puzzle, input)
            });
            assert!(run_count <= MAX_SHRINK_RUNS, "a program that {description}: {run_count} runs");
            let size = match find_task(puzzle_name).and_then(|task| task.shrinker) {
                Some(shrinker) => (shrinker.measure_size)(&shrunk_input),
                None => Maze::parse(&shrunk_input).unwrap().size().area(),
            };
            println!("a program that {description}: size {size} after {run_count} runs");
            sizes.push(size);
        }
        sizes.sort();
        println!("{puzzle_name}: the median size is {}", sizes[sizes.len() / 2]);
    }
}
