//! Edits inside strings. One that leaves only an interpolation takes the quotes away too, as the formatter would.

use iacfix_grammars::hcl::{self, ExprKind, Part};

use super::Editor;
use super::hunks::Splice;
use crate::model::{Expr, Origin, Site, distinct};

impl<'p> Editor<'p> {
    /// Changes the source of a literal, or of a piece of one. `text` is written as it is.
    pub fn replace_literal(&mut self, origin: Origin<'p>, text: &str) {
        let Some(site) = origin.site else {
            return self.refuse(format!("iacfix doesn't rewrite {}, so make the change by hand", origin.file.path));
        };
        self.splice(site, origin.range(), text.to_owned());
        let mut values = site.all_attributes().into_iter().map(|argument| argument.value());
        self.strings.extend(values.find(|it| it.text().starts_with('"') && it.node.span.contains(&origin.start)));
    }

    pub(super) fn unwrap_lone_interpolations(&mut self) {
        for string in distinct(std::mem::take(&mut self.strings)) {
            if let Some(bare) = self.lone_interpolation(string).filter(|_| !wraps_expressions(string.site)) {
                self.splices.retain(|splice| !is_inside(splice, string));
                self.splice(string.site, string.node.span.clone(), bare);
            }
        }
    }

    /// What the string interpolates after its edits, if it has nothing else.
    fn lone_interpolation(&self, string: Expr<'p>) -> Option<String> {
        let mut own = Vec::from_iter(self.splices.iter().filter(|it| is_inside(it, string)).map(|(_, splice)| splice));
        own.sort_by_key(|splice| splice.range.start);
        let (source, mut copied, mut inner) = (string.site.file.text, string.node.span.start + 1, String::new());
        for splice in own {
            inner.extend([source.get(copied..splice.range.start)?, &splice.text]);
            copied = splice.range.end;
        }
        inner += source.get(copied..string.node.span.end - 1)?;
        let ExprKind::Template(parts) = hcl::parse_template(&inner).ok()?.kind else { return None };
        let [Part::Interpolation(only)] = &parts[..] else { return None };
        (!inner.contains('\n')).then(|| inner[only.span.clone()].to_owned())
    }
}

/// Whether a declaration is written as Terraform 0.11 needs it, with `"${...}"` around its expressions.
pub fn wraps_expressions(site: Site) -> bool {
    site.all_attributes().iter().any(|it| it.value().is_string() && !it.value().bare().is_string())
}

fn is_inside((site, splice): &(Site, Splice), string: Expr) -> bool {
    let span = &string.node.span;
    site.file.path == string.site.file.path && span.start < splice.range.start && splice.range.end < span.end
}
