//! The man page: one page for the program and its subcommand.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::args::Args;

pub fn render(page: &mut dyn Write) -> io::Result<()> {
    let mut command = Args::command();
    command.build();
    let man = Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;
    examples(&command, page)?;

    for subcommand in command.get_subcommands() {
        let title = format!("IACFIX {}", subcommand.get_name().to_uppercase());
        let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
        Roff::new().control("SH", [title.as_str()]).text([roman(about)]).to_writer(page)?;
        let mut sections = Vec::new();
        let man = Man::new(subcommand.clone());
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        examples(subcommand, &mut sections)?;
        page.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}

/// The text after the options in `--help`, with its columns kept.
fn examples(command: &Command, page: &mut dyn Write) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("SH", ["NOTES"]).control("nf", []).text([roman(text)]).control("fi", []).to_writer(page)
}
