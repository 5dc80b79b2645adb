//! Libraries of machine code, through `army-api`'s ABI.

pub mod instance;
pub mod load;
#[cfg(test)]
mod tests;
