fn pow(a, b) { a * b }
fn gap(n) { n + 1.0 }
fn format(n) { "own" }
