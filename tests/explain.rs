//! `animscript explain`.
