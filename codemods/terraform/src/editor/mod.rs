//! Edits HCL as a person would, and lays the result out as `tofu fmt` would.
//!
//! New text needs no indentation or alignment: it takes the file's. Lines that an edit doesn't concern keep their bytes.

mod comments;
mod hunks;
mod list;
mod literals;
mod meta_arguments;
mod obstacles;
mod values;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use iacfix_engine::{Disabled, Fix, Impact};
pub use iacfix_grammars::hcl::quoted;
use iacfix_grammars::hcl::{Item, TokenKind, lay_out, tokens};

use self::comments::{is_directive, with_comments};
use self::hunks::Splice;
pub use self::list::List;
pub use self::literals::wraps_expressions;
pub use self::meta_arguments::Lifecycle;
pub use self::values::{Change, GAP};
use crate::model::{Attribute, Block, Expr, Floor, Module, Site, Version};

#[cfg(test)]
mod tests;

/// A `removed` block that destroys nothing.
pub const REMOVED: Floor = Floor { terraform: Version(1, 7, 0), opentofu: Version(1, 10, 0) };

/// Arguments that by custom come first or last, so that a new one doesn't go after them.
const SET_APART: [&str; 6] = ["count", "for_each", "provider", "providers", "tags", "depends_on"];

/// A fix, or what stands in its way, worded to follow "Not fixed: ".
pub type Attempt = Result<Fix, String>;

/// Gathers the edits of one fix.
#[derive(Default)]
pub struct Editor<'p> {
    splices: Vec<(Site<'p>, Splice)>,
    /// The arguments whose literals are edited.
    strings: Vec<Expr<'p>>,
    extended: HashSet<Block<'p>>,
    claims: Vec<String>,
    obstacle: Option<String>,
    disables: Vec<Disabled>,
}

impl<'p> Editor<'p> {
    /// The fix that `edit` describes.
    pub fn fix(impact: Impact, edit: impl FnOnce(&mut Self)) -> Attempt {
        let mut editor = Self::default();
        edit(&mut editor);
        editor.unwrap_lone_interpolations();
        editor.finish(impact)
    }

    fn finish(self, impact: Impact) -> Attempt {
        let written = self.splices.iter().map(|(site, splice)| (*site, splice.text.as_str()));
        if let Some(obstacle) = self.obstacle.or_else(|| obstacles::find(&Vec::from_iter(written))) {
            return Err(obstacle);
        }
        let mut by_file: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for (site, splice) in &self.splices {
            by_file.entry(site.file.path).or_insert((site.file, Vec::new())).1.push(splice);
        }
        let edits = Vec::from_iter(by_file.into_values().map(|(file, splices)| (file, hunks::edits(file, splices))));
        if edits.iter().any(|(file, edits)| obstacles::breaks_heredoc(file.text, edits)) {
            return Err(
                "the value is a heredoc, whose marker needs a line of its own; write it as a quoted string".into()
            );
        }
        let fix = Fix::new(impact, edits.into_iter().flat_map(|(_, edits)| edits));
        Ok(Fix { disables: self.disables, ..self.claims.into_iter().fold(fix, Fix::claim) })
    }

    /// Gives up the fix. The first reason is the one that is told.
    pub fn refuse(&mut self, reason: impl Into<String>) {
        self.obstacle.get_or_insert(reason.into());
    }

    /// Gives up the fix if the pinned tool lacks a feature that it uses.
    pub fn require(&mut self, module: Module<'p>, feature: &str, floor: Floor) {
        if let Some(pin) = module.tool_pin_below(floor) {
            self.refuse(format!("{feature} needs {pin}"));
        }
    }

    /// `wanted`, or it with `_2` and so on, such that `prefix.NAME` is free in the module. `prefix` is `local` or a type.
    pub fn free_name(&mut self, module: Module<'p>, prefix: &str, wanted: &str) -> String {
        let claim = |name: &str| format!("{}:{prefix}.{name}", module.path());
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let is_free =
            |name: &String| !module.is_taken(&format!("{prefix}.{name}")) && !self.claims.contains(&claim(name));
        let name = std::iter::once(wanted.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        self.claims.push(claim(&name));
        name
    }

    /// Comments in the old value that the new text lacks go above its line.
    pub fn replace(&mut self, expr: Expr<'p>, text: &str) {
        let lost = |old: Expr<'p>| {
            let mut comments = comments::comments_in(old.site.file, old.node.span.clone());
            comments.retain(|comment| !text.contains(comment));
            comments
        };
        let is_wrapped = expr.text().starts_with('(') && !lost(expr).is_empty() && lost(expr.bare()).is_empty();
        if is_wrapped {
            return self.overwrite(expr.bare(), text);
        }
        let lines = expr.site.file.lines();
        self.put_above(expr.site, lines.0[lines.at(expr.node.span.start)].content.start, &lost(expr));
        self.overwrite(expr, text);
    }

    /// The same, for a caller that has found the old value's comments a place.
    pub fn overwrite(&mut self, expr: Expr<'p>, text: &str) {
        let text = lay_out_at(expr.site, expr.node.span.start, 0, text);
        self.splice(expr.site, expr.node.span.clone(), text);
    }

    fn put_above(&mut self, site: Site<'p>, at: usize, comments: &[&str]) {
        let indent = indent_at(site, at, 0);
        if !comments.is_empty() {
            self.splice(site, at..at, comments.iter().map(|comment| format!("{comment}\n{indent}")).collect());
        }
    }

    /// Puts several elements in the place of one, each on its own line if that one was.
    pub fn replace_element(&mut self, element: Expr<'p>, elements: &[String]) {
        let (lines, start) = (element.site.file.lines(), element.node.span.start);
        self.replace(
            element,
            &elements.join(if lines.0[lines.at(start)].content.start == start { ",\n" } else { ", " }),
        );
    }

    /// Merges lists into an attribute's. A comment after its own list moves in, beside the elements that it described.
    pub fn merge_lists(
        &mut self,
        block: Block<'p>,
        name: &str,
        others: Vec<List<'p>>,
        arrange: impl FnOnce(&mut List<'p>),
    ) {
        let (own, mut others) = (block.attribute(name), others);
        let directives: Vec<_> = others.iter_mut().flat_map(List::take_directives).collect();
        let mut moved = own.filter(|_| !others.is_empty()).map(|own| own.comments().1).unwrap_or_default();
        if moved.iter().any(|comment| is_directive(comment)) {
            moved.clear();
        }
        if let Some(own) = own.filter(|_| !moved.is_empty()) {
            self.splice(
                own.site,
                own.node.value.span.end..with_comments(own.site.file, own.node.span()).end,
                String::new(),
            );
        }
        let mut merged =
            List::union(own.map(|own| List::new(own.value()).described_by(moved)).into_iter().chain(others));
        arrange(&mut merged);
        self.set_commented_attribute(block, name, &merged.render(), &directives);
    }

    /// Replaces the value of an attribute, or adds the attribute after the block's first run of arguments.
    pub fn set_attribute(&mut self, block: Block<'p>, name: &str, value: &str) {
        self.set_commented_attribute(block, name, value, &[]);
    }

    /// The same, with comments to put above the attribute.
    pub fn set_commented_attribute(&mut self, block: Block<'p>, name: &str, value: &str, comments: &[&str]) {
        let Some(attribute) = block.attribute(name) else {
            return self.add_attribute(block, &[comments, &[&format!("{name} = {value}")]].concat().join("\n"));
        };
        self.put_above(attribute.site, attribute.node.name_span.start, comments);
        self.replace(attribute.value(), value);
    }

    /// Adds `name = value`, with any comments, after the block's first run of arguments.
    fn add_attribute(&mut self, block: Block<'p>, text: &str) {
        let leading =
            block.attributes().zip(&block.node.items).take_while(|(_, item)| matches!(item, Item::Attribute(_)));
        let last =
            leading.map(|(attribute, _)| attribute).filter(|attribute| !SET_APART.contains(&attribute.name())).last();
        match (last, block.node.items.first()) {
            (Some(last), _) => self.add_after(block, last, text),
            (None, Some(first @ Item::Block(_))) if is_spread_out(block) => {
                self.insert_above(block.site, first.span(), text)
            }
            _ => self.append(block, text),
        }
    }

    /// Adds a line below one of a block's attributes.
    pub fn add_after(&mut self, block: Block<'p>, attribute: Attribute<'p>, text: &str) {
        if is_spread_out(block) {
            self.insert_below(attribute.site, attribute.node.span(), "\n", text);
        } else {
            self.append_line(block, text, false);
        }
    }

    pub fn rename_attribute(&mut self, attribute: Attribute<'p>, name: &str) {
        self.splice(attribute.site, attribute.node.name_span.clone(), name.to_owned());
    }

    /// Removes an argument or a local with its comments, which the caller should put somewhere.
    pub fn remove_attribute(&mut self, attribute: Attribute<'p>) {
        self.remove(attribute.site, attribute.node.span());
    }

    /// Removes an argument, and leaves these comments in its place.
    pub fn remove_attribute_leaving(&mut self, attribute: Attribute<'p>, comments: &[&str]) {
        if comments.is_empty() {
            return self.remove_attribute(attribute);
        }
        let whole = with_comments(attribute.site.file, attribute.node.span());
        self.splice(attribute.site, whole.clone(), lay_out_at(attribute.site, whole.start, 0, &comments.join("\n")));
    }

    /// Replaces a value that moves elsewhere, and returns the comments after it, which go with it.
    pub fn move_value(&mut self, attribute: Attribute<'p>, replacement: &str) -> Vec<&'p str> {
        let end = with_comments(attribute.site.file, attribute.node.span()).end;
        self.splice(attribute.site, attribute.node.value.span.start..end, replacement.to_owned());
        attribute.comments().1
    }

    /// Adds a block or an argument at the end of a block, after a blank line.
    pub fn append(&mut self, block: Block<'p>, text: &str) {
        self.append_line(block, text, true);
    }

    /// Adds an argument at the start of a block, before a blank line.
    pub fn prepend(&mut self, block: Block<'p>, text: &str) {
        match block.node.items.first().filter(|_| is_spread_out(block)) {
            Some(first) => self.insert_above(block.site, first.span(), text),
            None => self.append(block, text),
        }
    }

    /// Adds a block above this one and its comments.
    pub fn add_block_before(&mut self, block: Block<'p>, text: &str) {
        self.insert_above(block.site, block.node.span.clone(), text);
    }

    pub fn add_block_after(&mut self, block: Block<'p>, text: &str) {
        self.insert_below(block.site, block.node.span.clone(), "\n\n", text);
    }

    /// Comments in the block that the new text lacks are kept above it.
    pub fn replace_block(&mut self, block: Block<'p>, text: &str) {
        self.refuse_if_tested(block);
        let mut lines = comments::comments_in(block.site.file, block.node.span.clone());
        lines.retain(|comment| !text.contains(comment));
        lines.push(text);
        self.splice(
            block.site,
            block.node.span.clone(),
            lay_out_at(block.site, block.node.span.start, 0, &lines.join("\n")),
        );
    }

    /// Removes a block with its [comments](Block::comments), which the caller should put somewhere.
    pub fn remove_block(&mut self, block: Block<'p>) {
        self.refuse_if_tested(block);
        self.remove(block.site, block.node.span.clone());
    }

    /// Removes a block, and leaves its comments in its place.
    pub fn remove_block_leaving_comments(&mut self, block: Block<'p>) {
        if block.comments().is_empty() {
            return self.remove_block(block);
        }
        self.refuse_if_tested(block);
        let whole = with_comments(block.site.file, block.node.span.clone());
        self.splice(block.site, whole.clone(), lay_out_at(block.site, whole.start, 0, &block.comments().join("\n")));
    }

    /// Puts each block of `order`, with its comments, where the block at that position in `places` stands.
    pub fn reorder_blocks(&mut self, places: &[Block<'p>], order: &[Block<'p>]) {
        for (place, block) in places.iter().zip(order).filter(|(place, block)| place != block) {
            let whole = |block: &Block| with_comments(block.site.file, block.node.span.clone());
            self.splice(place.site, whole(place), block.site.file.text[whole(block)].to_owned());
        }
    }

    /// Adds elements to the end of a list that is written in place, in its layout.
    pub fn extend_list(&mut self, list: Expr<'p>, elements: &[String]) {
        let (site, span) = (list.site, list.bare().node.span.clone());
        let (text, close) = (site.file.text, span.end - 1);
        let last = list.elements().unwrap_or_default().pop().map(|last| last.node.span.clone());
        let after_last = last.as_ref().map_or(span.start + 1, |last| last.end);
        let end = text[..close].trim_end().len();
        if !text[end..close].contains('\n') {
            let separator = if last.is_some() { ", " } else { "" };
            return self.splice(site, after_last..after_last, format!("{separator}{}", elements.join(", ")));
        }
        if last.is_some() && tokens(text, after_last..close).all(|token| token.kind != TokenKind::Comma) {
            self.splice(site, after_last..after_last, ",".to_owned());
        }
        let indent = indent_at(site, close, 1);
        self.splice(site, end..end, elements.iter().map(|element| format!("\n{indent}{element},")).collect());
    }

    /// For a fix that changes or takes away a resource's address.
    pub fn refuse_if_tested(&mut self, block: Block<'p>) {
        if let Some(test) = block.is_top_level().then(|| block.test_naming_it()).flatten() {
            self.refuse(format!("the test {test} refers to {block}"));
        }
    }

    fn append_line(&mut self, block: Block<'p>, line: &str, after_blank_line: bool) {
        let (site, body, text) = (block.site, block.node.body.clone(), block.site.file.text);
        let [outer, inner] = [0, 1].map(|depth| indent_at(site, block.node.span.start, depth));
        // A comment that leads the closing brace's line stays there.
        let closing = site.file.lines().0[site.file.lines().at(body.end)].content.start..body.end;
        let close = if comments::holds_no_code(site.file, closing.clone()) { closing.start } else { body.end };
        let end = text[..close].trim_end().len();
        let is_first_addition = self.extended.insert(block);
        if is_first_addition && !text[end..body.end].contains('\n') {
            if let Some(only) =
                block.node.items.first().filter(|first| !text[body.start..first.span().start].contains('\n'))
            {
                self.splice(site, body.start..only.span().start, format!("\n{inner}"));
            }
            self.splices.push((site, Splice { range: end..body.end, text: format!("\n{outer}"), is_last: true }));
        }
        let is_empty = block.node.items.is_empty() && is_first_addition;
        let gap = if after_blank_line && !is_empty { "\n\n" } else { "\n" };
        self.splice(site, end..end, format!("{gap}{inner}{}", lay_out_at(site, block.node.span.start, 1, line)));
    }

    fn insert_above(&mut self, site: Site<'p>, item: Range<usize>, text: &str) {
        let at = with_comments(site.file, item).start;
        self.splice(site, at..at, format!("{}\n\n{}", lay_out_at(site, at, 0, text), indent_at(site, at, 0)));
    }

    fn insert_below(&mut self, site: Site<'p>, item: Range<usize>, gap: &str, text: &str) {
        let (start, at) = (item.start, with_comments(site.file, item).end);
        self.splice(site, at..at, format!("{gap}{}{}", indent_at(site, start, 0), lay_out_at(site, start, 0, text)));
    }

    /// Takes the item's lines, and the blank lines that would be left doubled or against a brace.
    fn remove(&mut self, site: Site<'p>, item: Range<usize>) {
        let (lines, whole) = (site.file.lines(), with_comments(site.file, item));
        let (mut first, mut last, all) = (lines.at(whole.start), lines.at(whole.end), &lines.0);
        if all[first].content.start != whole.start || all[last].content.end != whole.end {
            return self.splice(site, whole, String::new());
        }
        let blank_above = all[..first].iter().rev().take_while(|line| line.is_blank()).count();
        let blank_below = all[last + 1..].iter().take_while(|line| line.is_blank()).count();
        if blank_above > 0 && (blank_below > 0 || all.get(last + 1).is_none_or(|next| next.net_brackets < 0)) {
            first -= blank_above;
        } else if first == 0 || all[first - 1].net_brackets > 0 {
            last += blank_below;
        }
        // A file that has no final newline gets none.
        let (text, mut start) = (site.file.text, all[first].start);
        if all[last].end == text.len() && !text.ends_with('\n') {
            start = text[..start].trim_end_matches(['\r', '\n']).len();
        }
        self.splice(site, start..all[last].end, String::new());
    }

    fn splice(&mut self, site: Site<'p>, range: Range<usize>, text: String) {
        self.splices.push((site, Splice { range, text, is_last: false }));
    }
}

/// Code with comments at the end of its line.
pub fn commented(code: &str, comments: &[&str]) -> String {
    // A block comment goes first, since a line comment would swallow its opening line.
    let (blocks, lines): (Vec<&str>, Vec<&str>) = comments.iter().partition(|comment| comment.starts_with("/*"));
    [&[code], &blocks[..], &lines[..]].concat().join(" ")
}

fn is_spread_out(block: Block) -> bool {
    let lines = block.site.file.lines();
    lines.at(block.node.body.start) != lines.at(block.node.body.end)
}

/// The indentation `depth` levels inside the line at an offset.
fn indent_at(site: Site, offset: usize, depth: usize) -> String {
    let (text, lines) = (site.file.text, site.file.lines());
    format!("{}{}", lines.indent(text, offset), lines.indent_unit(text).repeat(depth))
}

fn lay_out_at(site: Site, offset: usize, depth: usize, fragment: &str) -> String {
    lay_out(fragment, &indent_at(site, offset, depth), site.file.lines().indent_unit(site.file.text))
}
