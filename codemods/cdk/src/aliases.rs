//! The `paths` and `baseUrl` of a `tsconfig.json`, which let an import name a file without a relative path.

use iacfix_engine::{SourcePath, SourcePathBuf, Workspace, folder_of};
use iacfix_grammars::typescript::ast::{Expr, ExprKind, Property, StatementKind};
use iacfix_grammars::typescript::parse;

/// Ends a chain of `extends` that loops.
const MAX_CONFIGS: usize = 8;

#[derive(Default)]
pub struct Aliases {
    base: Option<SourcePathBuf>,
    /// Each pattern with its targets, the most specific first.
    paths: Vec<(String, Vec<SourcePathBuf>)>,
}

impl Aliases {
    /// A file that can't be read gives no aliases: its imports are then known by their declared types.
    pub fn read(workspace: &Workspace, config: &SourcePath) -> Self {
        let configs = std::iter::successors(Config::read(workspace, config), |config| config.parent(workspace));
        let configs: Vec<_> = configs.take(MAX_CONFIGS).collect();
        let base = configs.iter().find_map(|one| Some(one.folder.join_normalized(text(one.option("baseUrl")?)?)));

        let mut paths = Vec::new();
        if let Some((config, patterns)) = configs.iter().find_map(|one| Some((one, one.option("paths")?))) {
            let from = base.as_ref().unwrap_or(&config.folder);
            for (pattern, targets) in entries(patterns) {
                let ExprKind::Array(targets) = &targets.kind else { continue };
                let targets = targets.iter().filter_map(text).map(|target| from.join_normalized(target));
                paths.push((pattern.to_owned(), targets.collect()));
            }
        }
        paths.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
        Self { base, paths }
    }

    /// Where a specifier that is not relative may lead, perhaps without the file's extension.
    pub fn expand(&self, specifier: &str) -> Vec<SourcePathBuf> {
        let matched = self.paths.iter().find_map(|(pattern, targets)| {
            let star = match pattern.split_once('*') {
                Some((start, end)) => specifier.strip_prefix(start)?.strip_suffix(end)?,
                None => (pattern == specifier).then_some("")?,
            };
            Some(targets.iter().map(move |target| SourcePathBuf::normalized(&target.as_str().replacen('*', star, 1))))
        });
        let places = matched.into_iter().flatten().chain(self.base.iter().map(|base| base.join_normalized(specifier)));
        places.filter(|place| place.iter().all(|part| part != "node_modules")).collect()
    }
}

struct Config {
    folder: SourcePathBuf,
    root: Expr,
}

impl Config {
    /// The file may hold comments and trailing commas, so it is read as an expression.
    fn read(workspace: &Workspace, path: &SourcePath) -> Option<Self> {
        let source = format!("({}\n)", workspace.text(path).ok()?.trim_start_matches('\u{feff}'));
        let StatementKind::Expression(root) = parse(&source).statements.pop()?.kind else { return None };
        Some(Self { folder: folder_of(path).to_owned(), root })
    }

    fn parent(&self, workspace: &Workspace) -> Option<Self> {
        let named = text(field(&self.root, "extends")?).filter(|named| named.starts_with('.'))?;
        let path = self.folder.join_normalized(format!("{}.json", named.trim_end_matches(".json")));
        Self::read(workspace, Some(&*path).filter(|path| !path.starts_with(".."))?)
    }

    fn option(&self, name: &str) -> Option<&Expr> {
        field(field(&self.root, "compilerOptions")?, name)
    }
}

fn entries(object: &Expr) -> impl Iterator<Item = (&str, &Expr)> {
    let properties = if let ExprKind::Object(properties) = &object.bare().kind { &properties[..] } else { &[] };
    properties.iter().filter_map(|property| match property {
        Property::Pair(key, value) => Some((text(key)?, value)),
        Property::Spread(_) => None,
    })
}

fn field<'e>(object: &'e Expr, name: &str) -> Option<&'e Expr> {
    entries(object).find(|&(key, _)| key == name).map(|(_, value)| value)
}

fn text(expr: &Expr) -> Option<&str> {
    if let ExprKind::Text(text) = &expr.kind { Some(text) } else { None }
}
