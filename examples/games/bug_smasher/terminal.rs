use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers, MouseEventKind,
};
use crossterm::style::{PrintStyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use games::bug_smasher::child::Game;
use playfit::tiles::{Board, Press, Status, TileFloor, TileRules};
use playfit::{SeededRng, Timestamp};
use signal_hook::consts::TERM_SIGNALS;

/// Each tile's key, in the four rows of a QWERTY keyboard.
const KEYS: &str = concat!("123456789", "qwertyuio", "asdfghjkl", "zxcvbnm,.");
const COLUMNS: u16 = 9;
const ROWS: u16 = 4;
const TILE_WIDTH: u16 = 8;
const TILE_HEIGHT: u16 = 3;
/// Each row is set in by this much more, as the keys are.
const STAGGER: u16 = 2;
const TOP: u16 = 3;
/// A signal does not end a wait, so waits are kept short.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// A floor that is stepped on with the keyboard or the mouse. Dropping it restores the terminal.
#[derive(Debug)]
pub struct Terminal {
    opened: Instant,
    /// Set by Esc, or by a signal to end the program.
    has_left: Arc<AtomicBool>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        let has_left = Arc::<AtomicBool>::default();
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&has_left))?;
        }
        terminal::enable_raw_mode()?;
        let floor = Self { opened: Instant::now(), has_left };
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, Hide)?;
        Ok(floor)
    }

    pub fn play<'a>(mut self, rules: &TileRules<'a>, rng: &mut SeededRng) -> Result<Game<'a>> {
        let mut game = Game::new(&Board::fixed_grid(COLUMNS.into(), ROWS.into())?, rules)?;
        game.run(&mut self, rng)?;
        Ok(game)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Nothing more can be done for a terminal that has gone.
        let _ = execute!(io::stdout(), Show, DisableMouseCapture, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

impl TileFloor for Terminal {
    type Error = io::Error;

    fn now(&mut self) -> Timestamp {
        Timestamp::ZERO + self.opened.elapsed()
    }

    fn light(&mut self, lit: Option<usize>) -> io::Result<()> {
        let mut screen = Vec::new();
        for (tile, key) in (0..).zip(KEYS.chars()) {
            let (across, down) = (tile % COLUMNS, tile / COLUMNS);
            let (left, top) = (across * TILE_WIDTH + down * STAGGER, TOP + down * TILE_HEIGHT);
            let lines = if lit == Some(tile.into()) {
                [format!(" \\({key})/ "), " /( )\\ ".to_owned()]
                    .map(|line| line.bold().black().on_yellow())
            } else {
                [format!("   {key}   "), "       ".to_owned()]
                    .map(|line| line.grey().on_dark_blue())
            };
            for (row, line) in (top..).zip(lines) {
                queue!(screen, MoveTo(left, row), PrintStyledContent(line))?;
            }
        }
        io::stdout().write_all(&screen)
    }

    fn show(&mut self, status: &Status) -> io::Result<()> {
        let mut screen = io::stdout();
        queue!(screen, MoveTo(0, 0))?;
        write!(screen, "Smash the bug: type its key, or click it. Esc ends the game.")?;
        queue!(screen, MoveTo(0, 1), Clear(ClearType::CurrentLine))?;
        write!(screen, "{} of {} smashed   ", status.hits(), status.bugs())?;
        write!(screen, "{} s left   ", status.time_left().as_secs())?;
        write!(screen, "{:.2} bugs/s   entropy {:.2}", status.speed(), status.entropy())?;
        screen.flush()
    }

    fn wait(&mut self, at_most: Duration) -> io::Result<Option<Press>> {
        if !event::poll(at_most.min(LONGEST_WAIT))? {
            return Ok(None);
        }
        let tile = match event::read()? {
            Event::Key(key) if key.is_press() => match (key.code, key.modifiers) {
                (KeyCode::Esc, _) | (KeyCode::Char('c' | 'd'), KeyModifiers::CONTROL) => {
                    self.has_left.store(true, Ordering::Relaxed);
                    None
                }
                (code, _) => code.as_char().and_then(|key| KEYS.find(key.to_ascii_lowercase())),
            },
            Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Down(_)) => {
                tile_under(mouse.column, mouse.row)
            }
            _ => None,
        };
        Ok(tile.map(|tile| Press::new(tile, self.now())))
    }

    fn player_has_left(&mut self) -> bool {
        self.has_left.load(Ordering::Relaxed)
    }
}

fn tile_under(column: u16, row: u16) -> Option<usize> {
    let down = row.checked_sub(TOP).map(|row| row / TILE_HEIGHT).filter(|&down| down < ROWS)?;
    let across = column.checked_sub(down * STAGGER)? / TILE_WIDTH;
    (across < COLUMNS).then(|| (down * COLUMNS + across).into())
}
