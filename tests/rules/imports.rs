//! Which module of `src/` imports which, read from the source's tokens.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a Rust path. A module's path starts below `crate`.
type Segments = Vec<String>;

/// The paths that one file names, apart from its unit tests.
#[derive(Default)]
struct Module {
    named: Vec<Segments>,
    /// What each `use` brings into scope. A `pub use` is only here: to re-export an item is not to depend on it.
    bound: BTreeMap<String, Segments>,
}

/// Every module of a crate.
#[derive(Default)]
pub struct Imports {
    modules: BTreeMap<Segments, Module>,
}

impl Imports {
    /// Reads the modules under a `src` folder.
    pub fn read(source: &Path) -> Self {
        let mut imports = Self::from_iter([("", "")]);
        imports.read_folder(source, "");
        imports
    }

    fn read_folder(&mut self, folder: &Path, module: &str) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let child = format!("{module}/{}", path.file_stem().unwrap().to_str().unwrap());
            if child.ends_with("/tests") {
                continue;
            } else if path.is_dir() {
                self.read_folder(&path, &child);
            } else if path.extension().is_some_and(|extension| extension == "rs") && !module.is_empty() {
                self.add(child.strip_suffix("/mod").unwrap_or(&child), &fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add(&mut self, path: &str, code: &str) {
        let mut module = Module::default();
        module.scan(code.parse().unwrap());
        self.modules.insert(path.split('/').filter(|part| !part.is_empty()).map(String::from).collect(), module);
    }

    /// Each pair of a module and another whose items it names, with re-exports followed to the definition.
    pub fn edges(&self) -> BTreeSet<(Segments, Segments)> {
        let mut edges = BTreeSet::new();
        for (from, module) in &self.modules {
            // A lone word is a local variable, even where a child module has the same name.
            let paths = module.named.iter().filter(|path| path.len() > 1 || module.bound.contains_key(&path[0]));
            edges.extend(paths.map(|path| (from.clone(), self.definer(from, path))).filter(|(from, to)| from != to));
        }
        edges
    }

    /// The module that defines what `path` names in the module `scope`. Another crate's item gives `scope` itself.
    fn definer(&self, scope: &[String], path: &[String]) -> Segments {
        let Some((first, rest)) = path.split_first() else { return scope.to_vec() };
        let child = [scope, &path[..1]].concat();
        match (first.as_str(), self.modules[scope].bound.get(first)) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(&scope[..scope.len() - 1], rest),
            ("self", _) => self.definer(scope, rest),
            _ if self.modules.contains_key(&child) => self.definer(&child, rest),
            (_, Some(target)) if target[0] != *first => self.definer(scope, &[target, rest].concat()),
            _ => scope.to_vec(),
        }
    }

    /// Each import that lies on a cycle among the files and subfolders of one folder, whose `mod.rs` counts as a file.
    pub fn cycles(&self) -> Vec<String> {
        let edges = Vec::from_iter(self.edges().into_iter().map(|(from, to)| {
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let sibling = |module: &Segments| {
                format!("{}/{}", module[..depth].join("/"), module.get(depth).map_or("mod", String::as_str))
            };
            (sibling(&from), sibling(&to), format!("{} imports {}", from.join("/"), to.join("/")))
        }));
        let mut next = BTreeMap::<&str, BTreeSet<&str>>::new();
        for (from, to, _) in &edges {
            next.entry(from).or_default().insert(to);
        }
        let reaches = |start: &str, goal: &str| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
            while let Some(node) = open.pop() {
                open.extend(next.get(node).into_iter().flatten().copied().filter(|&node| seen.insert(node)));
            }
            seen.contains(goal)
        };
        let cyclic = edges.iter().filter(|(from, to, _)| reaches(to, from));
        let mut lines = Vec::from_iter(cyclic.map(|(from, to, cause)| format!("{from} -> {to}: {cause}")));
        lines.sort();
        lines
    }
}

/// Collects pairs of a module's path, such as `game/tick`, and its code.
impl<'a> FromIterator<(&'a str, &'a str)> for Imports {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(modules: I) -> Self {
        let mut imports = Self::default();
        modules.into_iter().for_each(|(path, code)| imports.add(path, code));
        imports
    }
}

impl Module {
    fn scan(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        let (mut rest, mut is_public) = (&tokens[..], false);
        while let [token, after @ ..] = rest {
            rest = match (token, after) {
                (_, [name, _body, after @ ..]) if is(token, "mod") && is(name, "tests") => after,
                (_, [TokenTree::Group(_), after @ ..]) | (_, after) if is(token, "pub") => {
                    is_public = after.first().is_some_and(|next| is(next, "use"));
                    after
                }
                _ if is(token, "use") => {
                    let mut paths = Vec::new();
                    let after = read_paths(after, Vec::new(), &mut paths);
                    self.bound.extend(paths.iter().map(|(name, path)| (name.clone(), path.clone())));
                    if !std::mem::take(&mut is_public) {
                        self.named.extend(paths.into_iter().map(|(_, path)| path));
                    }
                    after
                }
                // A field or a method is no path.
                (_, [next, after @ ..]) if is(token, ".") && !matches!(next, TokenTree::Group(_)) => after,
                (TokenTree::Ident(_), _) => {
                    let mut paths = Vec::new();
                    let after = read_paths(rest, Vec::new(), &mut paths);
                    self.named.extend(paths.into_iter().map(|(_, path)| path));
                    after
                }
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream());
                    after
                }
                _ => after,
            };
        }
    }
}

/// Reads one path or `use` tree into pairs of a name and its whole path. Gives the tokens after it.
fn read_paths<'a>(tokens: &'a [TokenTree], mut path: Segments, paths: &mut Vec<(String, Segments)>) -> &'a [TokenTree] {
    match tokens {
        [TokenTree::Ident(name), after @ ..] => {
            if name != "self" || path.is_empty() {
                path.push(name.to_string());
            }
            match after {
                [a, b, after @ ..] if is(a, ":") && is(b, ":") => return read_paths(after, path, paths),
                [word, alias, ..] if is(word, "as") => paths.push((alias.to_string(), path)),
                _ => paths.push((path[path.len() - 1].clone(), path)),
            }
            after
        }
        [TokenTree::Group(group), after @ ..] if group.delimiter() == Delimiter::Brace => {
            for branch in
                Vec::from_iter(group.stream()).split(|token| is(token, ",")).filter(|branch| !branch.is_empty())
            {
                read_paths(branch, path.clone(), paths);
            }
            after
        }
        // A glob, or the generic arguments that end a path.
        _ => {
            paths.extend((!path.is_empty()).then(|| ("*".to_owned(), path)));
            tokens
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}
