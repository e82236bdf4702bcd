fn triple(n) { n * 3.0 }
