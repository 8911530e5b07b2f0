//! Makes text from a repository inert in Markdown.
//!
//! Backslashes are not enough, because forges look for mentions and references after rendering. They all skip code
//! spans, so whatever is not an ordinary word goes into one.

const MAX_CHARS: usize = 1500;

/// A sentence that may hold names from the source. Its own code spans are kept.
pub(crate) fn prose(text: &str) -> String {
    let text = one_line(text);
    let mut in_code = false;
    let words = text.split(|c| {
        in_code ^= c == '`';
        c == ' ' && !in_code
    });
    words.filter(|word| !word.is_empty()).map(word).collect::<Vec<_>>().join(" ")
}

/// A name or a path.
pub(crate) fn code(text: &str) -> String {
    let mut inert = String::new();
    for c in one_line(text).chars() {
        // GitLab acts on "closes #1" even in a code span.
        if c.is_ascii_digit() && inert.ends_with('#') {
            inert.push('\u{200b}');
        }
        inert.push(if c == '`' { '\'' } else { c });
    }
    format!("`{}`", if inert.is_empty() { " " } else { &inert })
}

fn word(word: &str) -> String {
    let rest = word.trim_start_matches(['(', '"', '\'']);
    let core = rest.trim_end_matches(['.', ',', ';', ':', '?', ')', '"', '\'']);
    let is_ordinary = core.split(['-', '\'']).all(|part| !part.is_empty() && part.chars().all(char::is_alphabetic))
        || core.chars().all(char::is_alphanumeric)
        || core.parse::<i32>().is_ok();
    if is_ordinary {
        return word.to_owned();
    }
    let name = core.strip_prefix('`').and_then(|core| core.strip_suffix('`')).unwrap_or(core);
    format!("{}{}{}", &word[..word.len() - rest.len()], code(name), &rest[core.len()..])
}

/// A new line could start a heading, a GitLab quick action or a marker, and some characters reorder what follows.
fn one_line(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut chars = text.chars().map(|c| if is_unsafe(c) { ' ' } else { c });
    let line: String = chars.by_ref().take(MAX_CHARS).collect();
    if chars.next().is_some() { line + "…" } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_sentences_read_as_written() {
        let sentence = "It can't update `name = \"a b\"` in-place (\"still in use\"): keep 2 groups for EC2, not -1.";
        assert_eq!(prose(sentence), sentence);
        assert_eq!(prose("Rename aws_security_group.web, then apply."), "Rename `aws_security_group.web`, then apply.");
    }

    #[test]
    fn names_stay_text() {
        let cases = [
            ("ask @admins.", "ask `@admins`."),
            ("x\n/merge\r\n# Title", "x `/merge` `#` Title"),
            ("closes #12 and GH-3", "closes `#\u{200b}12` and `GH-3`"),
            (
                "![a](http://b.test) <img src=c> www.d.test :tada:",
                "`![a](http://b.test`) `<img` `src=c>` `www.d.test` `:tada`:",
            ),
            ("`a` @b `c``@d` \\`@e", "`a` `@b` `c''@d` `\\'@e`"),
            ("`` @a", "` ` `@a`"),
        ];
        for (text, inert) in cases {
            assert_eq!(prose(text), inert);
        }
        assert_eq!(code("a`\n@b\u{202e}"), "`a' @b `");
    }
}
