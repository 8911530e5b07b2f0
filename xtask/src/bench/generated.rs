//! Terraform modules of a given size, in which every block needs a fix. They show a cost that grows too fast.

type Module = fn(size: usize) -> String;

pub const MODULES: [(&str, Module); 3] = [
    ("groups in a module", |size| (0..size).map(|id| group(id, ingress(443, 0) + &ingress(443, 1))).collect()),
    ("blocks in a group, merging in pairs", |size| group(0, (0..size).map(|id| ingress(1 + id / 2, id)).collect())),
    ("blocks in a group, merging into one", |size| group(0, (0..size).map(|id| ingress(443, id)).collect())),
];

fn group(id: usize, blocks: String) -> String {
    format!("resource \"aws_security_group\" \"g{id}\" {{\n  name = \"g{id}\"\n{blocks}}}\n\n")
}

fn ingress(port: usize, source: usize) -> String {
    let (high, low) = (source / 256, source % 256);
    format!(
        r#"
  ingress {{
    from_port   = {port}
    to_port     = {port}
    protocol    = "tcp"
    cidr_blocks = ["10.{high}.{low}.0/24"]
  }}
"#
    )
}
