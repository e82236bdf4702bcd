//! `animscript completions`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

use super::failure::Outcome;

const SETUP: &str = "\
To turn completion on, add a line to the file that your shell starts with:
  ~/.bashrc                   eval \"$(animscript completions bash)\"
  ~/.zshrc, after compinit    eval \"$(animscript completions zsh)\"
  ~/.config/fish/config.fish  animscript completions fish | source
  ~/.config/elvish/rc.elv     eval (animscript completions elvish | slurp)
  PowerShell's $PROFILE       animscript completions powershell | Out-String | Invoke-Expression";

#[derive(Args)]
#[command(after_help = SETUP)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn execute(self, mut command: Command) -> Outcome {
        // `generate` panics if it cannot write, as into a closed pipe.
        let mut script = Vec::new();
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
