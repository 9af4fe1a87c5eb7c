//! Puts pages of the manual in a crate's rustdoc.

/// Declares the module `guide`, with a page for each file in the crate's `docs` folder.
///
/// Of two definitions of a link the first counts, so those in `rustdoc-links.md` replace a page's own.
#[doc(hidden)]
#[macro_export]
macro_rules! __guide {
    ($($name:ident: $file:literal),* $(,)?) => {
        /// Pages of playfit's manual. Their programs use the `playfit` crate, which holds all the others.
        pub mod guide {
            $(
                #[doc = include_str!("../docs/rustdoc-links.md")]
                #[doc = ""]
                #[doc = include_str!(concat!("../docs/", $file, ".md"))]
                pub mod $name {}
            )*
        }
    };
}
