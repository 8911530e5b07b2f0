//! `cargo xtask dist`: the release archive for this platform, and its checksum.

use anyhow::Result;
use sha2::{Digest, Sha256};
use xshell::cmd;

use crate::workspace;

/// Each file that the binary prints, and the arguments that make it do so.
const PRINTED: [(&str, &[&str]); 6] = [
    ("man/iacfix.1", &["--man"]),
    ("iacfix.schema.json", &["--schema"]),
    ("completions/iacfix.bash", &["--completions", "bash"]),
    ("completions/iacfix.fish", &["--completions", "fish"]),
    ("completions/_iacfix", &["--completions", "zsh"]),
    ("completions/_iacfix.ps1", &["--completions", "powershell"]),
];
const COPIED: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub fn run() -> Result<()> {
    let sh = workspace::shell()?;
    let iacfix = workspace::build(&sh, "release")?;
    let name = format!("iacfix-{}-{}", env!("CARGO_PKG_VERSION"), cmd!(sh, "rustc --print host-tuple").read()?);

    let scratch = tempfile::tempdir()?;
    let (staging, folder) = (scratch.path(), sh.create_dir(scratch.path().join(&name))?);
    sh.copy_file(&iacfix, &folder)?;
    for file in COPIED {
        sh.copy_file(file, &folder)?;
    }
    for (file, args) in PRINTED {
        sh.write_file(folder.join(file), cmd!(sh, "{iacfix} {args...}").read()? + "\n")?;
    }

    let archive = format!("{name}.tar.gz");
    let path = sh.create_dir("target/dist")?.join(&archive);
    cmd!(sh, "tar -czf {path} -C {staging} {name}").quiet().run()?;
    let digest: String = Sha256::digest(sh.read_binary_file(&path)?).iter().map(|byte| format!("{byte:02x}")).collect();
    sh.write_file(path.with_added_extension("sha256"), format!("{digest}  {archive}\n"))?;
    println!("wrote {} and its .sha256", path.display());
    Ok(())
}
