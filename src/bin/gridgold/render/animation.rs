//! Terminal animation: each frame overwrites the previous frame.

use std::io::{self, IsTerminal};
use std::mem::DropGuard;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::{Command, cursor, execute, terminal as tty};
use gridgold::grid::Size;
use gridgold::harness::interrupt::{self, CleanupPhase};

use super::palette::Palette;
use super::terminal;

/// Plays `frames` of `frame_size` characters, and waits `delay` after each. Leaves the cursor at
/// the top left of the frame, so that the caller can print the final frame. A key press skips the
/// remaining frames. Does nothing if stdout is not a terminal or is too small for `frame_size`.
pub fn play_frames(
    frames: impl Iterator<Item = Vec<u8>>,
    frame_size: Size,
    palette: Palette,
    delay: Duration,
) -> Result<()> {
    let is_large_enough = |(column_count, row_count)| {
        frame_size.width <= usize::from(column_count) && frame_size.height < usize::from(row_count)
    };
    if !io::stdout().is_terminal() || !tty::size().is_ok_and(is_large_enough) {
        return Ok(());
    }
    interrupt::register_cleanup(CleanupPhase::Terminal, "animation", abort_animation)?;
    if tty::enable_raw_mode().is_err() {
        return Ok(()); // Without raw mode, a key press cannot skip the animation.
    }
    let _restore_guard = DropGuard::new((), |()| restore_terminal());
    let mut cursor_up_sequence = String::new();
    cursor::MoveUp(frame_size.height as u16).write_ansi(&mut cursor_up_sequence)?;
    execute!(
        io::stdout(),
        cursor::Hide,
        cursor::MoveToColumn(0),
        tty::Clear(tty::ClearType::FromCursorDown)
    )?;
    for frame in frames {
        // To avoid flicker, write each frame in one call and do not clear the screen between
        // frames.
        terminal::print_stdout(palette, |writer| {
            for line in frame.split_inclusive(|&byte| byte == b'\n') {
                writer.write_all(&line[..line.len() - 1])?;
                writer.write_all(b"\r\n")?;
            }
            writer.write_all(cursor_up_sequence.as_bytes())
        })?;
        if poll_skip_event(delay)? {
            // One key press can produce several events. Drain them so that they do not skip the
            // next animation.
            while poll_skip_event(Duration::ZERO)? {}
            execute!(io::stdout(), tty::Clear(tty::ClearType::FromCursorDown))?;
            break;
        }
    }
    Ok(())
}

/// Waits up to `timeout` for a key press or a resize, and returns whether one occurred.
fn poll_skip_event(timeout: Duration) -> io::Result<bool> {
    let deadline = Instant::now() + timeout;
    while event::poll(deadline.saturating_duration_since(Instant::now()))? {
        match event::read()? {
            Event::Key(KeyEvent {
                code: KeyCode::Char('c'),
                modifiers: KeyModifiers::CONTROL,
                ..
            }) => interrupt::exit_as_interrupted(),
            // A resize can move the frame, so it also ends the animation.
            event if event.is_key_press() || matches!(event, Event::Resize(..)) => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

/// Clears the current frame and restores the terminal. Leaks the stdout lock to block later output.
fn abort_animation() {
    let mut stdout_lock = io::stdout().lock();
    if tty::is_raw_mode_enabled().unwrap_or(false) {
        _ = execute!(stdout_lock, tty::Clear(tty::ClearType::FromCursorDown));
        restore_terminal();
    }
    std::mem::forget(stdout_lock);
}

fn restore_terminal() {
    _ = execute!(io::stdout(), cursor::Show);
    _ = tty::disable_raw_mode();
}
