#![no_main]

animscript_fuzz::fuzz!(SAVE);
