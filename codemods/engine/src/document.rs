//! One revision of one file, with whatever has been worked out from it.

use std::any::{Any, TypeId};
use std::string::FromUtf8Error;
use std::sync::Arc;

use elsa::sync::FrozenMap;

use crate::ReadError;

/// It never changes. An edit makes a new document, so nothing derived from the old text can go stale.
pub struct Document {
    content: Result<Text, FromUtf8Error>,
    derived: FrozenMap<TypeId, Box<dyn Any + Send + Sync>>,
}

enum Text {
    /// Sharing takes a copy, which few files need.
    Read(String),
    Shared(Arc<str>),
}

impl Text {
    fn as_str(&self) -> &str {
        match self {
            Self::Read(text) => text,
            Self::Shared(text) => text,
        }
    }
}

impl Document {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { content: String::from_utf8(bytes).map(Text::Read), derived: FrozenMap::new() }
    }

    pub fn sharing(text: Arc<str>) -> Self {
        Self { content: Ok(Text::Shared(text)), derived: FrozenMap::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        self.content.as_ref().map_or_else(FromUtf8Error::as_bytes, |text| text.as_str().as_bytes())
    }

    /// The file as saved, with its byte order mark and line endings.
    pub fn text(&self) -> Result<&str, ReadError> {
        self.content.as_ref().map(Text::as_str).map_err(|error| error.utf8_error().into())
    }

    /// The same, for keeping.
    pub fn shared_text(&self) -> Result<Arc<str>, ReadError> {
        match &self.content {
            Ok(Text::Shared(text)) => Ok(text.clone()),
            _ => self.text().map(|text| self.derived(|_| Arc::<str>::from(text)).clone()),
        }
    }

    /// The document's one value of this type, such as its outline, made on first use.
    pub fn derived<T: Any + Send + Sync>(&self, make: impl FnOnce(&Self) -> T) -> &T {
        let key = TypeId::of::<T>();
        let value = self.derived.get(&key).unwrap_or_else(|| self.derived.insert(key, Box::new(make(self))));
        value.downcast_ref().expect("a value is filed under its own type")
    }
}
