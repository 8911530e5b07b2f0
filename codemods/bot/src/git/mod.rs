//! Everything that runs `git`.

mod checkout;
mod commit;
mod origin;
mod process;

pub(crate) use checkout::Checkout;
pub use commit::Author;
pub use origin::Origin;
