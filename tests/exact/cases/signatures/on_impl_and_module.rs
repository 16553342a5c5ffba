// The attribute on a module, an `impl` and a trait, and the members' own attributes.
use support::*;

macro_rules! shop {
    ($n:expr, $extra:item) => {
        #[explicit_fsm::explicit_fsm]
        mod shop {
            //! An inner attribute.
            use support::*;

            pub const SLOTS: usize = $n * 2;
            pub struct Till<const N: usize>(pub Noisy);

            impl Till<{ 1 + 1 }> {
                pub fn slots(&self) -> usize {
                    $n * 3
                }

                pub(crate) async fn count(&self) -> usize {
                    self.0.inspect().await
                }

                #[explicit_fsm(skip)]
                pub async fn left(self) -> usize {
                    self.0.close().await
                }
            }

            pub trait Open {
                async fn name(&self) -> usize;

                async fn open(&self) -> usize {
                    self.name().await + step("open", 1).await
                }
            }

            pub mod inner {
                $extra
            }
        }
    };
}

shop!(3 + 1, pub async unsafe fn deep() -> u8 { support::step("deep", 7).await });

#[explicit_fsm::explicit_fsm(max_size = 512)]
impl shop::Open for Noisy {
    async fn name(&self) -> usize {
        self.inspect().await
    }
}

fn main() {
    let till = || shop::Till(noisy("till"));
    record(format_args!("{} {}", shop::SLOTS, till().slots()));
    drive(|| async { till().count().await + till().left().await });
    drive(|| async { shop::Open::open(&noisy("door")).await });
    drive(|| unsafe { shop::inner::deep() });
}
