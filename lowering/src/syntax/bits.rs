//! A set of small numbers.

#[derive(Clone, PartialEq, Eq, Default)]
pub struct Bits(Vec<u128>);

impl Bits {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size.div_ceil(128)])
    }

    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 128] >> (bit % 128) & 1 == 1
    }

    pub fn set(&mut self, bit: usize, on: bool) {
        let word = &mut self.0[bit / 128];
        *word = *word & !(1 << (bit % 128)) | u128::from(on) << (bit % 128);
    }

    /// Adds the members of `other`, and says whether any was new.
    pub fn merge(&mut self, other: &Self) -> bool {
        let mut grew = false;
        for (own, theirs) in self.0.iter_mut().zip(&other.0) {
            grew |= *theirs & !*own != 0;
            *own |= theirs;
        }
        grew
    }

    pub fn common(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, theirs)| own & theirs).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * 128 + rest.trailing_zeros() as usize)
        })
    }
}
