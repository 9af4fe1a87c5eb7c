use core::time::Duration;

use embedded_storage::nor_flash::NorFlash;
use playfit::selector::{
    Director, Evidence, FinishReason, GameHost, PocketTurn, RunError, SwitchReason, Wish,
};
use playfit::{Answer, SeededRng, Signal, Timestamp};

use super::{Memory, Sum};
use crate::Fault;

const SITTING: Duration = Duration::from_secs(10 * 60);
const EVIDENCE_BYTES: usize = 192;

/// The toy's voice, keys, calendar clock and radio.
pub trait Panel {
    fn now(&mut self) -> Timestamp;
    /// Says a sum, and waits for the number that the child types.
    fn ask(&mut self, sum: Sum) -> Result<u32, Fault>;
    fn cheer(&mut self) -> Result<(), Fault>;
    /// Asks "Shall we go on?"
    fn wants_more(&mut self) -> Result<bool, Fault>;
    fn is_put_down(&mut self) -> bool;
    /// Passes one answer's evidence to the maker's coach, which learns about the sums from all toys.
    fn send_home(&mut self, evidence: &[u8]);
}

pub struct Toy<'a, P, Flash> {
    pub memory: Memory<'a, Flash>,
    pub panel: P,
    /// No two toys have the same.
    pub serial_number: u32,
}

impl<P: Panel, Flash: NorFlash> Toy<'_, P, Flash> {
    #[inline(never)]
    pub fn play_sitting(&mut self) -> Result<FinishReason, Fault> {
        match Director::new(SITTING, &[SITTING]).as_mut().map_err(|_| Fault::Refused)?.run(self) {
            Ok(reason) => Ok(reason),
            Err(RunError::Host(fault)) => Err(fault),
            Err(RunError::Clock(_)) => Err(Fault::Refused),
        }
    }

    fn ask_and_learn(&mut self) -> Result<Option<Signal>, Fault> {
        // A generator for each turn needs no saving, and never repeats the id of some evidence.
        let mut rng = SeededRng::new(
            u64::from(self.serial_number) << 32 | u64::from(self.memory.child.answers()),
        );
        let asked = self.panel.now();
        let turn = self.memory.coach.next(self.memory.child, asked, &mut rng)?;
        let sum = Sum::of(turn.item()).ok_or(Fault::Refused)?;
        let answer = Answer::from(Some(self.panel.ask(sum)?) == sum.value());
        let now = self.panel.now();
        self.learn(turn, answer.after(now.since(asked)), now, &mut rng)
    }

    #[inline(never)]
    fn learn(
        &mut self,
        turn: PocketTurn<'_>,
        answer: Answer,
        now: Timestamp,
        rng: &mut SeededRng,
    ) -> Result<Option<Signal>, Fault> {
        let Ok(observed) = &self.memory.coach.record(self.memory.child, turn, answer, now, rng)
        else {
            return Err(Fault::Refused);
        };
        if let Some(evidence) = &observed.evidence {
            self.send_home(evidence)?;
        }
        Ok(observed.feedback.signals().next())
    }

    #[inline(never)]
    fn send_home(&mut self, evidence: &Evidence) -> Result<(), Fault> {
        self.panel.send_home(postcard::to_slice(evidence, &mut [0; EVIDENCE_BYTES])?);
        Ok(())
    }
}

impl<P: Panel, Flash: NorFlash> GameHost for Toy<'_, P, Flash> {
    type Error = Fault;

    fn now(&mut self) -> Timestamp {
        self.panel.now()
    }

    fn play(&mut self, _game: usize) -> Result<Option<Signal>, Fault> {
        let signal = self.ask_and_learn()?;
        self.memory.save()?;
        Ok(signal)
    }

    fn praise(&mut self) -> Result<(), Fault> {
        self.panel.cheer()
    }

    fn check_in(&mut self, _concern: Signal) -> Result<Wish, Fault> {
        Ok(if self.panel.wants_more()? { Wish::Stay } else { Wish::Stop })
    }

    /// There is no other game.
    fn suggest(&mut self, _game: usize, _reason: SwitchReason) -> Result<Wish, Fault> {
        Ok(Wish::Stay)
    }

    fn player_has_left(&mut self) -> bool {
        self.panel.is_put_down()
    }
}
