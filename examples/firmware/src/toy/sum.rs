/// A question such as `7 x 8`. The sign for division is `:`.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub left: u32,
    pub sign: u8,
    pub right: u32,
}

impl Sum {
    /// The sum with which an item's id begins.
    pub fn of(id: &str) -> Option<Self> {
        let mut words = id.split_ascii_whitespace();
        let (left, sign, right) = (words.next()?, words.next()?.bytes().next()?, words.next()?);
        Some(Self { left: left.parse().ok()?, sign, right: right.parse().ok()? })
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
