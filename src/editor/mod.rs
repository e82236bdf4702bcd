//! What the language server knows of a script. It serves the command, and may change in any release.
