//! What the generated typed nodes are made of.

use tree_sitter::{Node, TreeCursor};

/// Declares a struct for each listed kind, and the `Syntax` enum over them.
macro_rules! syntax {
    ($($name:ident = $kind:literal),* $(,)?) => {
        /// A node by its kind. Tokens, and kinds that are not in `kinds.txt`, are `Other`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Syntax<'t> {
            $($name($name<'t>),)*
            Other(Node<'t>),
        }

        impl<'t> Syntax<'t> {
            pub fn new(node: Node<'t>) -> Self {
                // A keyword can share its name with a kind, as `string` and `class` do.
                if !node.is_named() {
                    return Self::Other(node);
                }
                match node.kind() {
                    $($kind => Self::$name($name(node)),)*
                    _ => Self::Other(node),
                }
            }

            pub fn node(self) -> Node<'t> {
                match self {
                    $(Self::$name($name(node)))|* | Self::Other(node) => node,
                }
            }
        }

        impl<'t> From<Node<'t>> for Syntax<'t> {
            fn from(node: Node<'t>) -> Self {
                Self::new(node)
            }
        }

        $crate::typed::common_methods!(Syntax);

        $(
            #[doc = concat!("The grammar's `", $kind, "`.")]
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
            pub struct $name<'t>(Node<'t>);

            impl<'t> $name<'t> {
                pub fn cast(node: impl Into<Node<'t>>) -> Option<Self> {
                    let node = node.into();
                    (node.is_named() && node.kind() == $kind).then_some(Self(node))
                }

                pub fn node(self) -> Node<'t> {
                    self.0
                }
            }

            impl<'t> From<$name<'t>> for Syntax<'t> {
                fn from(typed: $name<'t>) -> Self {
                    Self::$name(typed)
                }
            }

            $crate::typed::common_methods!($name);
        )*
    };
}

macro_rules! common_methods {
    ($name:ident) => {
        impl<'t> $name<'t> {
            pub fn range(self) -> std::ops::Range<usize> {
                self.node().byte_range()
            }

            pub fn text(self, source: &str) -> &str {
                &source[self.range()]
            }

            /// The named children, whether in a field or not, without comments.
            pub fn children(self) -> impl Iterator<Item = Syntax<'t>> {
                $crate::typed::children(self.node(), None).map(Syntax::new)
            }

            /// Searches down from the root, so it costs more than a step to a child.
            pub fn parent(self) -> Option<Syntax<'t>> {
                self.node().parent().map(Syntax::new)
            }
        }

        impl<'t> From<$name<'t>> for Node<'t> {
            fn from(typed: $name<'t>) -> Self {
                typed.node()
            }
        }
    };
}

pub(crate) use {common_methods, syntax};

/// The named children that are not comments: all of them, or those of one field.
pub(crate) fn children<'t>(parent: Node<'t>, field: Option<&'static str>) -> impl Iterator<Item = Node<'t>> {
    let wanted = move |cursor: &TreeCursor| {
        cursor.node().is_named() && !cursor.node().is_extra() && (field.is_none() || cursor.field_name() == field)
    };
    let mut cursor = parent.walk();
    let mut has_more = cursor.goto_first_child();
    std::iter::from_fn(move || {
        while has_more {
            let child = wanted(&cursor).then(|| cursor.node());
            has_more = cursor.goto_next_sibling();
            if child.is_some() {
                return child;
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use crate::{Grammar, descendants, go, typescript};

    #[test]
    fn fields_and_children_skip_comments_and_punctuation() {
        let source = "package p\ntype T struct {\n\tA, /* and */ B []string\n}\n";
        let tree = Grammar::Go.parse(source);
        let field = descendants(tree.root_node(), |_| true).find_map(go::FieldDeclaration::cast).unwrap();
        assert_eq!(field.name().map(|name| name.text(source)).collect::<Vec<_>>(), ["A", "B"]);
        assert_eq!(field.children().map(|child| child.text(source)).collect::<Vec<_>>(), ["A", "B", "[]string"]);
        assert!(matches!(field.ty(), Some(go::Syntax::SliceType(_))));
    }

    #[test]
    fn a_keyword_is_not_the_kind_of_the_same_name() {
        let source = "const a: string = 'b';";
        let tree = Grammar::TypeScript.parse(source);
        let strings = descendants(tree.root_node(), |_| true).filter_map(typescript::StringLiteral::cast);
        assert_eq!(strings.map(|string| string.text(source)).collect::<Vec<_>>(), ["'b'"]);
    }
}
