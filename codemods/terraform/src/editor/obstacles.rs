//! What rules out a fix, whichever rule wants it.

use iacfix_engine::Edit;
use iacfix_grammars::hcl::{TokenKind, tokens};

use crate::model::{FileKind, Floor, Module, Site, Version, distinct};

/// `written` is each declaration that the fix edits, with new text for it.
pub(super) fn find(written: &[(Site, &str)]) -> Option<String> {
    let sites = distinct(written.iter().map(|(site, _)| *site));
    let too_new = |&(site, text): &(Site, &str)| {
        let pin = has_bare_expression(text).then(|| site.module.tool_pin_below(Floor::since(Version(0, 12, 0))))??;
        Some(format!("the fix needs the syntax of {pin}"))
    };
    (sites.iter().find_map(|&site| not_writable(site)))
        .or_else(|| distinct(sites.iter().map(|site| site.module)).into_iter().find_map(unread_file))
        .or_else(|| written.iter().find_map(too_new))
        .map(|reason| format!("{reason}, so make the change by hand"))
}

/// Whether edits of whole lines cost a heredoc its end. It would run on to the next such marker, with no syntax error.
pub(super) fn breaks_heredoc(source: &str, edits: &[Edit]) -> bool {
    let strays = |lines: &str| match lines.matches("<<").count() {
        0 => 0,
        openers => {
            let lines = format!("{lines}\n");
            let ended = tokens(&lines, 0..lines.len()).filter(|it| it.span.end < lines.len());
            openers - ended.filter(|it| it.kind == TokenKind::Heredoc).count()
        }
    };
    edits.iter().map(|edit| strays(&edit.text)).sum::<usize>()
        > edits.iter().map(|edit| strays(&source[edit.range.clone()])).sum()
}

fn not_writable(site: Site) -> Option<String> {
    if let Some(call) = site.module.installing_call() {
        return Some(format!("the code is in the remote module `{}`, which has to change at its source", call.name()));
    }
    if site.file.is_json() || FileKind::of(site.file.path) != Some(FileKind::Module) {
        return Some(format!("iacfix doesn't rewrite {}", site.file.path));
    }
    if site.is_declared_twice() {
        return Some(format!("its folder declares `{}` twice", site.address()));
    }
    site.overriders().next().map(|other| format!("{} overrides `{}`", other.file.path, site.address()))
}

/// What can't be read may declare, refer to or pin anything.
fn unread_file(module: Module) -> Option<String> {
    let damage =
        || module.files().find_map(|file| Some(format!("{} could not be read: {}", file.path, file.damage()?)));
    module.verdict("damage", damage).map(str::to_owned)
}

/// Terraform 0.11 has calls, references and names in lists only inside quotes.
fn has_bare_expression(text: &str) -> bool {
    let all: Vec<_> = tokens(text, 0..text.len()).collect();
    all.windows(2).any(|pair| {
        let is_name = text[pair[0].span.clone()].starts_with(char::is_alphabetic) && pair[0].kind == TokenKind::Word;
        is_name && matches!(&text[pair[1].span.clone()], "(" | "." | "," | "]")
    })
}
