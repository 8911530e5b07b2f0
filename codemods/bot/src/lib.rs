//! Opens and maintains pull requests.
