/// A question such as `7 x 8`. The sign for division is `:`.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub left: u32,
    pub sign: u8,
    pub right: u32,
}

impl Sum {
    /// The sum with which an item's id begins, as in `7x8`.
    pub fn of(id: &str) -> Option<Self> {
        let (left, rest) = number(id.as_bytes())?;
        let (&sign, rest) = rest.split_first()?;
        Some(Self { left, sign, right: number(rest)?.0 })
    }

    pub fn value(self) -> Option<u32> {
        match self.sign {
            b'+' => self.left.checked_add(self.right),
            b'-' => self.left.checked_sub(self.right),
            b'x' => self.left.checked_mul(self.right),
            b':' => self.left.checked_div(self.right),
            _ => None,
        }
    }
}

/// The number at the start of `text`, and what follows it.
fn number(mut text: &[u8]) -> Option<(u32, &[u8])> {
    let mut value: u32 = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (value, text) = (value.checked_mul(10)?.checked_add((digit - b'0').into())?, rest);
    }
    Some((value, text))
}
