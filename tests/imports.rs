//! Imports run one way: no two modules use each other, directly or through others.
//!
//! A folder counts as one module beside its neighbours. A `pub use` is no use, and test code is left out.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type ModulePath = Vec<String>;
type Graph = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    used: Vec<ModulePath>,
    exported: Vec<ModulePath>,
}

#[test]
fn no_modules_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let circles: Vec<_> = ["src", "e2e/src"].iter().flat_map(|folder| circles(&root.join(folder))).collect();
    assert!(circles.is_empty(), "move what they share into a module of its own:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_re_export_and_not_in_tests() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    write("lib.rs", "mod a; mod b; pub use {a::A, b::B};");
    write("a.rs", "pub struct A(crate::B);");
    write("b.rs", "pub struct B; #[cfg(test)] mod tests { use crate::a::A; }");
    assert_eq!(circles(folder.path()), [""; 0]);
    write("b.rs", "use super::{A}; pub struct B;");
    assert_eq!(circles(folder.path()), ["crate::a uses crate::b", "crate::b uses crate::a"]);
}

/// Each use that is part of a circle.
fn circles(folder: &Path) -> Vec<String> {
    let mut modules = BTreeMap::new();
    read_folder(folder, &["crate".into()], &mut modules);
    let mut graph = Graph::new();
    for (from, module) in &modules {
        for to in module.used.iter().map(|path| resolve(&modules, from, path)) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let neighbour = |path: &[String]| path[..path.len().min(shared + 1)].join("::");
            if *from != to {
                graph.entry(neighbour(from)).or_default().insert(neighbour(&to));
            }
        }
    }
    let uses = graph.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)));
    let closing = uses.filter(|(from, to)| reaches(&graph, to, from, &mut BTreeSet::new()));
    closing.map(|(from, to)| format!("{from} uses {to}")).collect()
}

fn reaches<'g>(graph: &'g Graph, from: &'g str, goal: &str, seen: &mut BTreeSet<&'g str>) -> bool {
    from == goal || seen.insert(from) && graph.get(from).into_iter().flatten().any(|it| reaches(graph, it, goal, seen))
}

/// The module that defines what `path` names in `module`.
fn resolve(modules: &BTreeMap<ModulePath, Module>, module: &[String], path: &[String]) -> ModulePath {
    let Some((first, rest)) = path.split_first() else { return module.to_vec() };
    let child = [module, std::slice::from_ref(first)].concat();
    let exports = modules.get(module).map_or(&[][..], |module| &module.exported);
    match (first.as_str(), exports.iter().find(|export| export.len() > 1 && export.last() == Some(first))) {
        ("crate", _) => resolve(modules, &module[..1], rest),
        ("super", _) => resolve(modules, &module[..module.len() - 1], rest),
        ("self", _) => resolve(modules, module, rest),
        _ if modules.contains_key(&child) => resolve(modules, &child, rest),
        (_, Some(export)) => resolve(modules, module, export),
        (_, None) => module.to_vec(),
    }
}

fn read_folder(folder: &Path, module: &[String], modules: &mut BTreeMap<ModulePath, Module>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let is_root = ["lib", "mod"].contains(&&*name);
        let own = if is_root { module.to_vec() } else { [module, std::slice::from_ref(&name)].concat() };
        if ["tests", "testing", "bin", "main"].contains(&&*name) {
        } else if path.is_dir() {
            read_folder(&path, &own, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(own, read_module(&fs::read_to_string(&path).unwrap()));
        }
    }
}

fn read_module(source: &str) -> Module {
    let tokens: Vec<_> = source.parse::<TokenStream>().unwrap().into_iter().collect();
    let ends_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => other.to_string() == ";",
    };
    let mut module = Module::default();
    for item in tokens.split_inclusive(ends_item) {
        let has = |word: &str| item.iter().any(|token| token.to_string().replace(' ', "") == word);
        if !has("[cfg(test)]") && !has("mod") {
            let is_export = has("pub") && has("use");
            collect_paths(item, &[], if is_export { &mut module.exported } else { &mut module.used });
        }
    }
    // A lone word in lower case is a variable, whatever module shares its name.
    module.used.retain(|path| path.len() > 1 || path[0].starts_with(char::is_uppercase));
    module
}

/// Every `a::b::c`, with `a::{b, c}` as two.
fn collect_paths(tokens: &[TokenTree], prefix: &[String], paths: &mut Vec<ModulePath>) {
    let is_colon = |at: usize| tokens.get(at).is_some_and(|token| token.to_string() == ":");
    let mut path = prefix.to_vec();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Ident(word) if is_colon(at + 1) && is_colon(at + 2) => path.push(word.to_string()),
            TokenTree::Punct(mark) if mark.as_char() == ':' => {}
            _ => {
                let path = std::mem::replace(&mut path, prefix.to_vec());
                match token {
                    TokenTree::Group(group) => collect_paths(&Vec::from_iter(group.stream()), &path, paths),
                    TokenTree::Ident(word) => paths.push([path, vec![word.to_string()]].concat()),
                    _ if path.len() > prefix.len() => paths.push(path),
                    _ => {}
                }
            }
        }
    }
}
