//! What a resource's `lifecycle` block says.

use super::{Block, Expr, Module};

impl<'p> Block<'p> {
    /// A setting of the `lifecycle` block, such as `prevent_destroy`.
    pub fn lifecycle(self, setting: &str) -> Option<Expr<'p>> {
        self.block("lifecycle")?.value(setting)
    }

    pub fn creates_before_destroy(self) -> bool {
        self.lifecycle("create_before_destroy").and_then(Expr::as_bool) == Some(true)
    }

    /// Whether `ignore_changes` covers all of an argument, or of a key such as `tags["Name"]`.
    pub fn ignores(self, argument: &str) -> bool {
        self.ignored().iter().any(|ignored| steps(argument).starts_with(ignored))
    }

    /// Whether `ignore_changes` covers an argument, or anything inside it.
    pub fn ignores_part_of(self, argument: &str) -> bool {
        self.ignores(argument) || self.ignored().iter().any(|ignored| ignored.starts_with(&steps(argument)))
    }

    /// Whether an `import` block, in its module or in a caller, names this resource.
    pub fn is_imported(self) -> bool {
        let names_it = |module: Module<'p>| {
            let imports = module.mentioning(self.address()).filter(|site| site.address() == "import");
            let mut targets = imports.filter_map(|import| import.block()?.value("to"));
            targets.any(|to| {
                to.text().contains(self.address()) && to.text().starts_with("module.") == (module != self.module())
            })
        };
        self.module().with_ancestors().into_iter().any(names_it)
    }

    /// Each ignored path. `all` is the empty path.
    fn ignored(self) -> Vec<Vec<&'p str>> {
        let Some(list) = self.lifecycle("ignore_changes") else { return Vec::new() };
        let Some(entries) = list.elements() else { return vec![Vec::new()] };
        let written = entries.into_iter().map(|entry| entry.literal().unwrap_or(entry.text()));
        written.map(|path| if path == "*" { Vec::new() } else { steps(path) }).collect()
    }
}

/// `tags["a"]` and `tags.a` are both `tags`, `a`.
fn steps(path: &str) -> Vec<&str> {
    let pieces = path.split('"').enumerate().flat_map(|(at, piece)| match at % 2 {
        0 => piece.split(['.', '[', ']', ' ']).collect(),
        _ => vec![piece],
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}
